//! The files in a zip file, all of them: several may have one name.

use std::io::Read;
use std::path::{Path, PathBuf};

use engine::reading::Limit;
use engine::{Message, decode_name};
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ZipArchive, ZipArchiveEntryWayfinder};

use crate::store::file;

pub(super) struct Zip {
    archive: ZipArchive<FileReader>,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub name: PathBuf,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

pub(crate) fn is_zip(path: &Path) -> bool {
    let mut mark = [0; 4];
    // What is read from a pipe would be gone.
    path.is_file()
        && file::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok()
        && mark == *b"PK\x03\x04"
}

impl Zip {
    pub fn open(path: &Path) -> Result<Self, Message> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let archive = ZipArchive::from_file(file::open(path)?, &mut buffer).map_err(damaged)?;
        let (mut members, mut bytes, mut entries) =
            (Vec::new(), 0_u64, archive.entries(&mut buffer));
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            bytes = bytes.saturating_add(entry.uncompressed_size_hint());
            Limit::UNZIPPED_BYTES.check(bytes.try_into().unwrap_or(usize::MAX))?;
            if !entry.is_dir() {
                let name = decode_name(entry.file_path().as_bytes());
                members.push(Member {
                    name: name.split(['/', '\\']).filter(|part| !part.is_empty()).collect(),
                    place: entry.wayfinder(),
                    method: entry.compression_method(),
                    is_encrypted: entry.flags().is_encrypted(),
                });
            }
        }
        Ok(Self { archive, members })
    }

    pub fn read(&self, member: &Member) -> Result<Vec<u8>, Message> {
        let entry = self.archive.get_entry(member.place).map_err(damaged)?;
        let unpacked: Box<dyn Read> = match member.method {
            _ if member.is_encrypted => {
                return Err(message!("it needs a password; unpack it first"));
            }
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            _ => return Err(message!("it is compressed in an unusual way; unpack it first")),
        };
        Ok(file::read_stream(entry.verifying_reader(unpacked))?)
    }
}

fn damaged(error: rawzip::Error) -> Message {
    message!("the zip file is damaged: {error}", error = error.to_string())
}
