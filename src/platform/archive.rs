//! Reading zip and 7z archives, for models and for classes. Nothing is unpacked to disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use sevenz_rust2::{BlockDecoder, Password};
use zip::ZipArchive;

use super::text::decode_names;

pub const EXTENSIONS: [&str; 2] = ["zip", "7z"];

const MAX_FILES: usize = 200_000;
/// To reach a file in a 7z archive, all that lies before it must be unpacked too.
const MAX_7Z_BYTES: u64 = 16 << 30;
const MAX_7Z_DICTIONARY_KIB: usize = 1 << 20;
const READ_AHEAD_BYTES: u64 = 256 << 20;
/// The bit of a zip entry's flags that says that its name is in UTF-8.
const ZIP_UTF_8_FLAG: u16 = 1 << 11;

pub trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub struct Archive {
    /// A folder's path ends with `/`.
    pub files: Vec<PackedFile>,
    reader: RefCell<Reader>,
}

pub struct PackedFile {
    /// The entry's path, with `/` between its folders.
    pub path: String,
    /// The unpacked size in bytes.
    pub size: u64,
}

enum Reader {
    Zip(ZipArchive<Box<dyn Source>>),
    SevenZip(Box<SevenZip>),
}

struct SevenZip {
    source: Box<dyn Source>,
    index: sevenz_rust2::Archive,
    is_wanted: fn(&str) -> bool,
    /// Files that were unpacked together with the last one that was asked for, by their indices.
    read_ahead: HashMap<usize, Vec<u8>>,
}

impl Archive {
    /// Tells the format by the content, since people rename one into the other. `is_wanted` says by its path whether a
    /// file is likely to be read, and so is worth keeping when it has to be unpacked on the way to another.
    pub fn open(source: impl Source + 'static, is_wanted: fn(&str) -> bool) -> Result<Self> {
        let mut source: Box<dyn Source> = Box::new(source);
        let mut signature = [0; 2];
        let is_7z = source.read_exact(&mut signature).is_ok() && signature == *b"7z";
        let opened = if is_7z { open_7z(source, is_wanted) } else { open_zip(source) };
        let (reader, mut files) = opened.with_context(|| tr!("cannot unpack it"))?;
        for file in &mut files {
            file.path = file.path.replace('\\', "/").trim_start_matches("./").trim_start_matches('/').into();
        }
        Ok(Self { files, reader: reader.into() })
    }

    /// Unpacks one of [`Self::files`] into memory, so check its size first.
    pub fn read(&self, index: usize) -> Result<Vec<u8>> {
        let size = self.files[index].size;
        let read = || {
            let bytes = match &mut *self.reader.borrow_mut() {
                Reader::Zip(zip) => read_up_to(zip.by_index(index)?, size + 1)?,
                Reader::SevenZip(archive) => archive.read(index)?,
            };
            ensure!(bytes.len() as u64 == size, tr!("it is damaged"));
            Ok(bytes)
        };
        read().with_context(|| tr!("cannot unpack it"))
    }
}

fn read_up_to(file: impl Read, limit: u64) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_FILES, tr!("an archive may hold %{most} files", most = MAX_FILES));
    Ok(())
}

fn open_zip(source: Box<dyn Source>) -> Result<(Reader, Vec<PackedFile>)> {
    let mut zip = ZipArchive::new(source)?;
    check_count(zip.len())?;
    let mut files = Vec::new();
    let mut unflagged = Vec::new();
    for index in 0..zip.len() {
        let file = zip.by_index_raw(index)?;
        if file.flags().as_u16() & ZIP_UTF_8_FLAG == 0 {
            unflagged.push((index, file.name_raw().to_vec()));
        }
        files.push(PackedFile { path: file.name()?.into(), size: file.size() });
    }
    let names: Vec<_> = unflagged.iter().map(|(_, name)| &name[..]).collect();
    for (path, (index, _)) in decode_names(&names).into_iter().zip(&unflagged) {
        files[*index].path = path;
    }
    Ok((Reader::Zip(zip), files))
}

fn open_7z(mut source: Box<dyn Source>, is_wanted: fn(&str) -> bool) -> Result<(Reader, Vec<PackedFile>)> {
    let index = sevenz_rust2::Archive::read_with_memory_limit(&mut source, &Password::empty(), MAX_7Z_DICTIONARY_KIB)
        .map_err(explain_7z)?;
    check_count(index.files.len())?;
    let size = index.files.iter().map(|file| file.size).fold(0, u64::saturating_add);
    ensure!(size <= MAX_7Z_BYTES, tr!("a 7z archive may unpack to %{most} GiB", most = MAX_7Z_BYTES >> 30));
    let packed = |file: &sevenz_rust2::ArchiveEntry| PackedFile {
        path: format!("{}{}", file.name, if file.is_directory { "/" } else { "" }),
        size: file.size,
    };
    let files = index.files.iter().map(packed).collect();
    Ok((Reader::SevenZip(SevenZip { source, index, is_wanted, read_ahead: HashMap::new() }.into()), files))
}

/// The crate prints its errors as Rust's debugging output.
fn explain_7z(error: sevenz_rust2::Error) -> anyhow::Error {
    use sevenz_rust2::Error::{MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod};
    anyhow::anyhow!(match error {
        PasswordRequired | UnsupportedCompressionMethod(_) | MaxMemLimited { .. } => {
            tr!("it has a password, or is compressed in an unusual way")
        }
        _ => tr!("it is damaged"),
    })
}

impl SevenZip {
    /// Many files are compressed as one block, which can only be unpacked from its start. Without reading ahead, the
    /// time for a class would grow with the square of its size.
    fn read(&mut self, wanted: usize) -> Result<Vec<u8>> {
        let Some(block) = self.index.stream_map.file_block_index[wanted] else { return Ok(Vec::new()) };
        if let Some(bytes) = self.read_ahead.get(&wanted) {
            return Ok(bytes.clone());
        }
        let (password, first) = (Password::empty(), self.index.stream_map.block_first_file_index[block]);
        let decoder = BlockDecoder::new_with_memory_limit(
            1,
            MAX_7Z_DICTIONARY_KIB,
            block,
            &self.index,
            &password,
            &mut self.source,
        );

        let mut room = READ_AHEAD_BYTES;
        let mut chosen = HashMap::from([(wanted, None)]);
        for index in (wanted + 1..first + decoder.entry_count()).chain(first..wanted) {
            let file = &self.index.files[index];
            if (self.is_wanted)(&file.name) && file.size <= room {
                room -= file.size;
                chosen.insert(index, None);
            }
        }
        let last = chosen.keys().copied().max().unwrap_or(wanted);
        let mut index = first;
        let unpacked = decoder.for_each_entries(&mut |file, content| {
            if let Some(slot) = chosen.get_mut(&index) {
                *slot = Some(read_up_to(content, file.size + 1)?);
            }
            index += 1;
            Ok(index <= last)
        });
        // Damage further on in the block does not harm the files before it.
        self.read_ahead = chosen.into_iter().filter_map(|(index, bytes)| Some((index, bytes?))).collect();
        match self.read_ahead.get(&wanted) {
            Some(bytes) => Ok(bytes.clone()),
            None => unpacked.map(|_| Vec::new()).map_err(explain_7z),
        }
    }
}
