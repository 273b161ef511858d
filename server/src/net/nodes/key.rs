//! How nodes know each other: both ends of a link prove that they hold the database's node key.
//!
//! This is TLS 1.3 with raw public keys (RFC 7250), so it needs no certificate.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{AlwaysResolvesClientRawPublicKeys, Resumption};
use rustls::crypto::verify_tls13_signature_with_raw_key;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::CertifiedKey;
use rustls::version::TLS13;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, DistinguishedName, Error,
    PeerIncompatible, ServerConfig, SignatureScheme,
};
use tokio_rustls::TlsConnector;

use super::frames::VERSION;
use crate::config::{Tls, provider};

/// The TLS of each end of a link.
pub(crate) struct NodeKey {
    pub for_leader: Tls,
    pub(super) for_follower: TlsConnector,
}

impl NodeKey {
    /// Reads an Ed25519 key in PKCS #8.
    pub fn new(private_key: &[u8]) -> Result<Self, Error> {
        let private_key = PrivateKeyDer::Pkcs8(private_key.to_vec().into());
        let signer = provider().key_provider.load_private_key(private_key)?;
        let public_key = signer.public_key().ok_or(CertificateError::BadEncoding)?.to_vec();
        let own = Arc::new(CertifiedKey::new(vec![public_key.clone().into()], signer));
        let verifier = Arc::new(SameKey(public_key));

        let mut leader = ServerConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&TLS13])?
            .with_client_cert_verifier(verifier.clone())
            .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(own.clone())));
        leader.alpn_protocols = vec![VERSION.into()];

        let mut follower = ClientConfig::builder_with_provider(provider())
            .with_protocol_versions(&[&TLS13])?
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_client_cert_resolver(Arc::new(AlwaysResolvesClientRawPublicKeys::new(own)));
        follower.alpn_protocols = vec![VERSION.into()];
        follower.resumption = Resumption::disabled();

        Ok(Self {
            for_leader: Tls(Arc::new(leader).into()),
            for_follower: Arc::new(follower).into(),
        })
    }
}

/// Believes only whoever signs with the private half of this public key.
#[derive(Debug)]
struct SameKey(Vec<u8>);

impl SameKey {
    fn check_key(&self, presented: &[u8]) -> Result<(), Error> {
        if presented == self.0 { Ok(()) } else { Err(CertificateError::UnknownIssuer.into()) }
    }
}

/// The methods that the traits for the two ends have in common.
macro_rules! check_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer<'_>,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(PeerIncompatible::Tls12NotOffered.into())
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            _: &CertificateDer<'_>,
            signed: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            let algorithms = provider().signature_verification_algorithms;
            verify_tls13_signature_with_raw_key(message, &self.0[..].into(), signed, &algorithms)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for SameKey {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.check_key(presented).map(|()| ServerCertVerified::assertion())
    }

    check_signatures!();
}

impl ClientCertVerifier for SameKey {
    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        presented: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        self.check_key(presented).map(|()| ClientCertVerified::assertion())
    }

    check_signatures!();
}
