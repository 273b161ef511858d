//! Which servers to believe over TLS.

use std::io;
use std::path::Path;
use std::sync::Arc;

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    ClientConfig, ConfigBuilder, DigitallySignedStruct, RootCertStore, SignatureScheme,
    WantsVerifier,
};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A connector that trusts the certificates in a PEM file, or with none given, the system's.
pub(super) fn connector(ca: Option<&Path>) -> Result<TlsConnector, String> {
    let mut roots = RootCertStore::empty();
    let mut given = Vec::new();
    if let Some(path) = ca {
        given = read_certificates(path)?;
        roots.add_parsable_certificates(given.clone());
    } else {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    }

    let chains = WebPkiServerVerifier::builder_with_provider(roots.into(), provider())
        .build()
        .map_err(|_| nothing_to_trust(ca))?;

    let config = builder()
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier { given, chains }))
        .with_no_client_auth();
    Ok(Arc::new(config).into())
}

/// Whether the other end answers in TLS. Nobody is trusted, so the handshake is never finished.
pub(super) async fn is_spoken_on(stream: TcpStream, name: ServerName<'static>) -> bool {
    let config = builder().with_root_certificates(RootCertStore::empty()).with_no_client_auth();
    let Err(error) = TlsConnector::from(Arc::new(config)).connect(name, stream).await else {
        return true;
    };
    matches!(
        cause(&error),
        Some(rustls::Error::InvalidCertificate(_) | rustls::Error::AlertReceived(_))
    )
}

/// Why a handshake has failed, unless it was the network that failed.
pub(super) fn cause(error: &io::Error) -> Option<&rustls::Error> {
    error.get_ref()?.downcast_ref()
}

#[allow(deprecated, reason = "ring is the provider that builds with a C compiler alone")]
fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

fn builder() -> ConfigBuilder<ClientConfig, WantsVerifier> {
    ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring has ciphers for the default versions")
}

fn nothing_to_trust(ca: Option<&Path>) -> String {
    match ca {
        Some(path) => format!("{} holds no usable certificate", path.display()),
        None => "this machine knows no certificate authority; get the server's certificate from \
                 its host, and give it with --ca"
            .into(),
    }
}

fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let bytes =
        std::fs::read(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
    let pem = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);

    match CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>() {
        Ok(certificates) if !certificates.is_empty() => Ok(certificates),
        _ => Err(format!("{} holds no certificate in PEM form", path.display())),
    }
}

/// The usual checks, except that a server may present one of the very certificates that we were
/// given, under any name. A LAN's self-signed certificate is commonly marked as an authority, which
/// the usual checks refuse in a server. It must still prove that it holds the key.
#[derive(Debug)]
struct Verifier {
    given: Vec<CertificateDer<'static>>,
    chains: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if self.given.iter().any(|given| given == presented) {
            return Ok(ServerCertVerified::assertion());
        }
        self.chains.verify_server_cert(presented, intermediates, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.chains.verify_tls12_signature(message, certificate, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.chains.verify_tls13_signature(message, certificate, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.chains.supported_verify_schemes()
    }
}
