//! The levels of TLS that both engines' clients offer.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{self, WebPkiSupportedAlgorithms, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore, SignatureScheme};

use crate::{Error, Kind, Result};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum TlsMode {
    Disable,
    Prefer,
    Require,
    VerifyAuthority,
    VerifyHost,
}

pub(crate) struct Tls {
    pub mode: TlsMode,
    authority: Option<String>,
    identity: Option<(String, String)>,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(Kind::Tls, format!("TLS cannot be set up: {cause}"))
}

impl Tls {
    /// Takes either engine's names for the modes. Naming an authority means that it is checked.
    pub fn new(
        mode: Option<String>,
        authority: Option<String>,
        certificate: Option<String>,
        key: Option<String>,
    ) -> Result<Self> {
        let mode = match mode.map(|mode| mode.to_lowercase().replace('_', "-")).as_deref() {
            Some("disable" | "disabled") => TlsMode::Disable,
            Some("verify-full" | "verify-identity") => TlsMode::VerifyHost,
            Some("verify-ca") => TlsMode::VerifyAuthority,
            None | Some("allow" | "prefer" | "preferred" | "require" | "required") if authority.is_some() => {
                TlsMode::VerifyAuthority
            }
            None | Some("allow" | "prefer" | "preferred") => TlsMode::Prefer,
            Some("require" | "required") => TlsMode::Require,
            Some(_) => return Err(Error::new(Kind::Settings, "the URL's TLS mode is not one that this engine has")),
        };
        let authority = authority.filter(|path| path != "system");
        // Anyone can get a certificate from a public authority, so there only the name proves anything.
        let mode = if mode == TlsMode::VerifyAuthority && authority.is_none() { TlsMode::VerifyHost } else { mode };
        Ok(Self {
            mode,
            authority,
            identity: certificate.map(|certificate| (certificate.clone(), key.unwrap_or(certificate))),
        })
    }

    pub fn not_offered(&self) -> Result<()> {
        match self.mode >= TlsMode::Require {
            true => Err(Error::new(Kind::Tls, "the URL requires TLS, and the server does not offer it")),
            false => Ok(()),
        }
    }

    pub(super) fn session(&self, host: &str) -> Result<ClientConnection> {
        let provider = Arc::new(aws_lc_rs::default_provider());
        let trusted = match &self.authority {
            Some(path) => certificates(path)?,
            None if self.mode == TlsMode::VerifyHost => rustls_native_certs::load_native_certs().certs,
            None => Vec::new(),
        };
        let verifier = Verifier { mode: self.mode, trusted, algorithms: provider.signature_verification_algorithms };
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(failed)?;
        let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
        let config = match &self.identity {
            Some((certificate, key)) => {
                let key = PrivateKeyDer::from_pem_file(key).map_err(|cause| failed(format!("{key}: {cause}")))?;
                let key = provider.key_provider.load_private_key(key).map_err(failed)?;
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(CertifiedKey::new(
                    certificates(certificate)?,
                    key,
                ))))
            }
            None => builder.with_no_client_auth(),
        };
        ClientConnection::new(Arc::new(config), ServerName::try_from(host.to_string()).map_err(failed)?).map_err(failed)
    }
}

fn certificates(path: &str) -> Result<Vec<CertificateDer<'static>>> {
    let all: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .map_err(|cause| failed(format!("{path}: {cause}")))?;
    if all.is_empty() { Err(failed(format!("{path} holds no PEM certificate"))) } else { Ok(all) }
}

#[derive(Debug)]
struct Verifier {
    mode: TlsMode,
    trusted: Vec<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

type Verdict<T> = std::result::Result<T, rustls::Error>;

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        _: &[u8],
        now: UnixTime,
    ) -> Verdict<ServerCertVerified> {
        // A self-signed certificate that the user named is its own authority.
        if self.mode >= TlsMode::VerifyAuthority && !self.trusted.contains(leaf) {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(self.trusted.iter().cloned());
            verify_server_cert_signed_by_trust_anchor(
                &ParsedCertificate::try_from(leaf)?,
                &roots,
                chain,
                now,
                self.algorithms.all,
            )?;
        }
        if self.mode == TlsMode::VerifyHost {
            verify_server_name(&ParsedCertificate::try_from(leaf)?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        crypto::verify_tls12_signature(message, leaf, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        crypto::verify_tls13_signature(message, leaf, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
