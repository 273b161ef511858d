FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package nimatron

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 nimatron \
    && install -d -o nimatron -m 700 /data
COPY --from=build /source/target/release/nimatron /usr/local/bin/nimatron
USER nimatron
ENV NIMATRON_HOME=/data
VOLUME /data
EXPOSE 7357
ENTRYPOINT ["nimatron"]
CMD ["serve", "--data", "/data"]
