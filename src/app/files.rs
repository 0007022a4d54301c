//! Dialogs, loads and saves, all kept off the window's thread.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine::{Background, Loaded, Watch};
use crate::gpu::Gpu;
use crate::settings::{Patch, Settings, Stage};
use crate::state::{self, Recent, Request};

/// Why a scene is being loaded, which decides whose settings win when it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The command line's scene, with all of its settings.
    Start,
    /// The first scene failed, and the default one takes its place.
    Fallback,
    StateFile,
    /// Another scene, with its camera and sun and the user's other settings.
    Scene,
    /// The same scene again, with every setting as it is.
    Reload,
}

pub enum Arrival {
    Scene(Box<Loaded>, Purpose),
    Saved(PathBuf),
}

enum Reply {
    Open(PathBuf),
    Saved(Result<PathBuf>),
    Cancelled,
}

struct Load {
    loading: Background<Loaded>,
    purpose: Purpose,
    input: Option<PathBuf>,
}

pub struct Files {
    gpu: Gpu,
    context: egui::Context,
    home: Option<PathBuf>,
    pub recent: Recent,
    load: Option<Load>,
    watch: Option<Watch>,
    /// What to open if the first load fails or is cancelled.
    fallback: Option<Request>,
    dialog_is_open: bool,
    replies: (Sender<Reply>, Receiver<Reply>),
}

impl Files {
    pub fn new(gpu: &Gpu, context: &egui::Context, home: Option<PathBuf>) -> Self {
        Self {
            gpu: gpu.clone(),
            context: context.clone(),
            recent: home.as_deref().map(Recent::read).unwrap_or_default(),
            home,
            load: None,
            watch: None,
            fallback: None,
            dialog_is_open: false,
            replies: channel(),
        }
    }

    /// A state file that names no scene applies to the current one.
    pub fn open(&mut self, input: PathBuf, current: &Settings) -> Result<()> {
        let purpose = if state::is_state_file(&input) { Purpose::StateFile } else { Purpose::Scene };
        let base = Patch::of(current, |spec| spec.key == "scene");
        self.load(Request { base, input: Some(input), ..Request::default() }, purpose)
    }

    /// Replaces any load that is under way.
    pub fn load(&mut self, request: Request, purpose: Purpose) -> Result<()> {
        let input = request.input.clone();
        if purpose == Purpose::Start {
            let default_scene = Patch::of(&Settings::default(), |spec| spec.invalidates == Stage::Scene);
            self.fallback =
                Some(Request { overrides: request.overrides.clone().then(default_scene), ..Request::default() });
        }
        self.load = Some(Load { loading: Background::load(&self.gpu, request)?, purpose, input });
        Ok(())
    }

    /// What is being done and how far it has come.
    pub fn progress(&self) -> Option<(&'static str, f32)> {
        self.load.as_ref().map(|load| load.loading.progress.latest())
    }

    pub fn cancel(&mut self) -> Result<()> {
        self.load = None;
        self.fallback.take().map_or(Ok(()), |request| self.load(request, Purpose::Fallback))
    }

    pub fn ask_to_open(&mut self) {
        if self.dialog_is_open {
            return;
        }
        let dialog = self
            .dialog("Open a scene or a state file")
            .add_filter("Scenes and state files", &["gltf", "glb", "toml", "GLTF", "GLB", "TOML"])
            .add_filter("All files", &["*"])
            .pick_file();
        self.await_reply(dialog, Reply::Open);
    }

    pub fn ask_to_save(&mut self, settings: &Settings, scene_name: &str) {
        if self.dialog_is_open {
            return;
        }
        let name = PathBuf::from(scene_name).with_extension("toml");
        let dialog =
            self.dialog("Save the settings").add_filter("State files", &["toml"]).set_file_name(name.to_string_lossy());
        let settings = settings.clone();
        self.await_reply(dialog.save_file(), move |chosen| Reply::Saved(save_as(chosen, &settings)));
    }

    fn dialog(&self, title: &str) -> rfd::AsyncFileDialog {
        let dialog = rfd::AsyncFileDialog::new().set_title(title);
        match self.recent.files.first().and_then(|file| file.parent()) {
            Some(folder) => dialog.set_directory(folder),
            None => dialog,
        }
    }

    fn await_reply(
        &mut self,
        dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
        then: impl FnOnce(PathBuf) -> Reply + Send + 'static,
    ) {
        self.dialog_is_open = true;
        let (replies, context) = (self.replies.0.clone(), self.context.clone());
        std::thread::spawn(move || {
            let reply = pollster::block_on(dialog).map_or(Reply::Cancelled, |file| then(file.into()));
            // The window may have closed in the meantime.
            replies.send(reply).ok();
            context.request_repaint();
        });
    }

    pub fn poll(&mut self, current: &Settings) -> Result<Option<Arrival>> {
        if let Ok(reply) = self.replies.1.try_recv() {
            self.dialog_is_open = false;
            match reply {
                Reply::Open(file) => self.open(file, current)?,
                Reply::Saved(saved) => return saved.map(|path| Some(Arrival::Saved(self.remember(path)))),
                Reply::Cancelled => {}
            }
        }
        if self.load.is_none() && self.watch.as_ref().is_some_and(Watch::take_change) {
            let overrides = Patch::of(current, |spec| spec.invalidates == Stage::Scene);
            self.load(Request { overrides, ..Request::default() }, Purpose::Reload)?;
        }
        if self.load.is_some() || self.watch.as_ref().is_some_and(Watch::is_settling) {
            self.context.request_repaint_after(Duration::from_millis(60));
        }
        self.finish_load()
    }

    fn finish_load(&mut self) -> Result<Option<Arrival>> {
        let Some(result) = self.load.as_mut().and_then(|load| load.loading.poll()) else { return Ok(None) };
        let Some(Load { purpose, input, .. }) = self.load.take() else { return Ok(None) };
        if result.is_err() {
            self.cancel()?;
        }
        let mut loaded = result?;
        self.fallback = None;
        if let Some(file) = input.filter(|input| input.extension().is_some()) {
            self.remember(file);
        }
        let context = self.context.clone();
        let files = &loaded.scene.data.catalogue.files;
        let watch = (!files.is_empty()).then(|| Watch::new(files, move || context.request_repaint())).transpose();
        self.watch = watch.unwrap_or_else(|error| {
            loaded.scene.data.notes.push(format!("The scene will not reload when its file changes: {error}."));
            None
        });
        Ok(Some(Arrival::Scene(Box::new(loaded), purpose)))
    }

    fn remember(&mut self, file: PathBuf) -> PathBuf {
        self.recent.add(&file);
        if let Some(home) = self.home.clone() {
            // A read-only home costs only the list, which is not worth a message at every load.
            let recent = self.recent.clone();
            std::thread::spawn(move || recent.write(&home).ok());
        }
        file
    }
}

/// The dialog has asked about replacing the name as typed, but not about that name plus `.toml`.
fn save_as(chosen: PathBuf, settings: &Settings) -> Result<PathBuf> {
    let path = if state::is_state_file(&chosen) {
        chosen
    } else {
        let path = Some(chosen.with_added_extension("toml")).filter(|path| !path.exists());
        path.with_context(|| format!("{}.toml exists; type its whole name to replace it", chosen.display()))?
    };
    state::save(&path, settings).map(|()| path)
}
