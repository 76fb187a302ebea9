//! Ed25519 keys, in the PEM forms that OpenSSL reads and writes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use ed25519_dalek::pkcs8::spki::der::pem::LineEnding;
use ed25519_dalek::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, KeypairBytes};
use ed25519_dalek::{SigningKey, VerifyingKey};
use tempfile::NamedTempFile;

use crate::{Error, Result};

pub struct PrivateKey(pub(crate) SigningKey);

#[derive(Debug, PartialEq)]
pub struct PublicKey(pub(crate) VerifyingKey);

impl PrivateKey {
    pub fn read(path: &Path) -> Result<Self> {
        let key = SigningKey::from_pkcs8_pem(&read_pem(path)?);
        key.map(Self).map_err(|_| Error::Key { path: path.into(), kind: "private" })
    }

    /// Writes a new key to `path` and its public half beside it, overwriting neither. Returns the second path.
    pub fn create(path: &Path) -> Result<PathBuf> {
        let public_path = path.with_added_extension("pub");
        let create = || {
            let mut secret_key = [0; 32];
            getrandom::fill(&mut secret_key).map_err(io::Error::other)?;
            // Without the public half inside: OpenSSL reads only that form.
            let private =
                KeypairBytes { secret_key, public_key: None }.to_pkcs8_pem(LineEnding::LF).map_err(io::Error::other)?;
            let public = SigningKey::from_bytes(&secret_key).verifying_key().to_public_key_pem(LineEnding::LF);
            let mut file = NamedTempFile::new_in(folder_of(path))?;
            file.write_all(private.as_bytes())?;
            file.persist_noclobber(path)?;
            fs::File::create_new(&public_path)?.write_all(public.map_err(io::Error::other)?.as_bytes())
        };
        create().map_err(Error::writing(path)).map(|()| public_path)
    }
}

impl PublicKey {
    pub fn read(path: &Path) -> Result<Self> {
        let key = VerifyingKey::from_public_key_pem(&read_pem(path)?);
        key.map(Self).map_err(|_| Error::Key { path: path.into(), kind: "public" })
    }
}

/// A key that came by e-mail may have gained a byte-order mark, blank lines or stray spaces.
fn read_pem(path: &Path) -> Result<String> {
    let text = fs::read_to_string(path).map_err(Error::reading(path))?;
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
