//! Archives as users' tools make them. Each takes the files' paths and contents.

use std::io::{Cursor, Write};

use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A zip as Windows makes it in China. The writer takes only Unicode, so each name replaces a placeholder of its length.
pub fn zipped_in_gbk(files: &[(&str, &[u8])]) -> Vec<u8> {
    let names: Vec<_> = files.iter().map(|(name, _)| encoding_rs::GBK.encode(name).0).collect();
    let placeholders: Vec<_> = (0..).zip(&names).map(|(index, name)| format!("{index:@^0$}", name.len())).collect();
    let renamed: Vec<_> = placeholders.iter().zip(files).map(|(name, (_, bytes))| (name.as_str(), *bytes)).collect();
    let mut zip = zipped(&renamed);
    for (placeholder, name) in placeholders.iter().zip(&names) {
        while let Some(start) = zip.windows(name.len()).position(|bytes| bytes == placeholder.as_bytes()) {
            zip[start..start + name.len()].copy_from_slice(name);
        }
    }
    zip
}

/// An archive as 7-Zip makes it, with all files compressed as one block.
pub fn seven_zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let entries = files.iter().map(|(name, _)| ArchiveEntry::new_file(name)).collect();
    archive.push_archive_entries(entries, files.iter().map(|(_, bytes)| SourceReader::new(*bytes)).collect()).unwrap();
    archive.finish().unwrap().into_inner()
}
