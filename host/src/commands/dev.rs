//! `host dev`. It only builds: the window sees the new module, as it would anyone's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::Verdict;
use super::build::Project;
use crate::cli::PlayFlags;
use crate::terminal;
use crate::window::Build;

const LOOK: Duration = Duration::from_millis(60);

type Stamps = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

/// Every file that may be a source: not cargo's own, nor the host's, nor an editor's hidden ones.
fn scan(folder: &Path, stamps: &mut Stamps) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let endings = [
            ".wasm",
            ".lua",
            ".replay",
            ".gif",
            ".log",
            "Cargo.lock",
            "~",
        ];
        if name == "target"
            || name.starts_with(['.', '#'])
            || endings.iter().any(|ending| name.ends_with(ending))
        {
            continue;
        }
        // A link to a file is followed. One to a folder is not, since it may lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            scan(&entry.path(), stamps);
        } else if let Some(metadata) = entry
            .path()
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
        {
            stamps.insert(entry.path(), (metadata.len(), metadata.modified().ok()));
        }
    }
}

struct Builder {
    project: Project,
    stamps: Stamps,
}

impl Builder {
    fn changed(&mut self) -> bool {
        let mut stamps = Stamps::new();
        scan(&self.project.folder, &mut stamps);
        std::mem::replace(&mut self.stamps, stamps) != self.stamps
    }

    /// Returns once something has changed and then stayed the same.
    fn await_save(&mut self) {
        let mut saved = false;
        loop {
            std::thread::sleep(LOOK);
            match self.changed() {
                true => saved = true,
                false if saved => return,
                false => {}
            }
        }
    }

    fn build(&self, stderr: Stdio) -> Build {
        let errors = match self.project.build(stderr) {
            Ok(Ok(())) => return Build::Succeeded,
            Ok(Err(errors)) => errors,
            Err(why) => format!("error: {why:#}"),
        };
        terminal::print(errors.trim_end());
        // The window has room only for what matters most.
        let from_first_error: Vec<_> = errors
            .lines()
            .skip_while(|line| !line.starts_with("error"))
            .collect();
        Build::Failed(if from_first_error.is_empty() {
            "error: the build failed; the terminal says why".into()
        } else {
            from_first_error.join("\n")
        })
    }
}

pub fn dev(dir: &Path, flags: PlayFlags) -> Result<Verdict> {
    let mut builder = Builder {
        project: Project::open(dir, None)?,
        stamps: Stamps::new(),
    };
    let (output, (sender, builds)) = (builder.project.output.clone(), mpsc::channel());
    builder.changed();
    let mut first = builder.build(Stdio::inherit());
    while !output.is_file() {
        terminal::print("waiting for a save that builds");
        builder.await_save();
        first = builder.build(Stdio::inherit());
    }
    _ = sender.send(first);
    std::thread::spawn(move || {
        loop {
            builder.await_save();
            if sender
                .send(Build::Started)
                .and_then(|()| sender.send(builder.build(Stdio::piped())))
                .is_err()
            {
                return;
            }
        }
    });
    super::play::play(&output, flags, Some(builds))
}
