//! Reads users' files, whatever editor saved them.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file in UTF-8, UTF-16 or Windows-1252. An error names the file.
pub(crate) fn read(path: &Path, limit_bytes: u64) -> Result<String, String> {
    decode(&read_bytes(path, limit_bytes)?)
        .map_err(|cause| format!("cannot read {}: {cause}", path.display()))
}

/// The bytes of a regular file. Anything else is refused unopened, as a pipe may never end.
pub(crate) fn read_bytes(path: &Path, limit_bytes: u64) -> Result<Vec<u8>, String> {
    let refuse = |cause: &str| format!("cannot read {}: {cause}", path.display());
    let failed = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => refuse("there is no such file; check its name and folder"),
        _ => refuse(&error.to_string()),
    };
    let too_large = || {
        refuse(&format!(
            "it is over the limit of {} MB; remove what is not needed",
            limit_bytes as f64 / 1e6
        ))
    };
    let metadata = std::fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(refuse("it is a folder, pipe or device; name an ordinary file"));
    }
    if metadata.len() > limit_bytes {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(failed)?;
    if bytes.len() as u64 > limit_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Text from bytes, without any byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| match bytes {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    });
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
        // Some spreadsheets and old Macs end lines with a carriage return alone.
        Some(text) if !text.contains(['\0', '\n']) => Ok(text.replace('\r', "\n")),
        Some(text) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err("it is not text, or is damaged; save it as UTF-8".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let little: Vec<u8> = "café".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}café".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in ["café".as_bytes(), "\u{feff}café".as_bytes(), b"caf\xe9", &little, &big] {
            assert_eq!(decode(bytes).unwrap(), "café");
        }
        assert!(decode(b"\x89PNG\0\0").is_err());
    }

    #[test]
    fn folders_large_files_and_missing_files_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plan.wkt");
        assert!(read(&path, 4).unwrap_err().contains("plan.wkt: there is no such file"));
        std::fs::write(&path, "12345").unwrap();
        assert!(read(&path, 4).unwrap_err().contains("limit"));
        assert_eq!(read(&path, 5).unwrap(), "12345");
        assert!(read(folder.path(), 5).unwrap_err().contains("folder"));
    }
}
