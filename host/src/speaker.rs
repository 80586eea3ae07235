//! The speaker. maudio appears here only.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use host_core::sound::Mixer;
use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

pub struct Speaker {
    mixer: Arc<Mutex<Mixer>>,
    failure: Receiver<()>,
    /// The device's thread ends when this is dropped.
    _alive: Sender<()>,
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}

fn open_device(mixer: Arc<Mutex<Mixer>>) -> MaResult<Device<f32>> {
    // All but the null backend, which would mix for nobody.
    let backends = [
        Backend::Wasapi,
        Backend::DSound,
        Backend::CoreAudio,
        Backend::PulseAudio,
        Backend::Alsa,
        Backend::Sndio,
        Backend::Oss,
    ];
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut builder = DeviceBuilder::playback().f32();
    let builder = builder
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000);
    let mut device = builder.with_callback(move |_, output| lock(&mixer).render(output))?;
    device.device_start()?;
    Ok(device)
}

/// libasound writes a page of complaints when there is no device. The host's own messages wait on
/// the lock meanwhile, so none of them is lost.
#[cfg(unix)]
fn quietly<T>(action: impl FnOnce() -> T) -> T {
    let stderr = std::io::stderr().lock();
    let (Ok(real), Ok(null)) = (rustix::io::dup(&stderr), std::fs::File::create("/dev/null"))
    else {
        return action();
    };
    _ = rustix::stdio::dup2_stderr(null);
    let result = action();
    _ = rustix::stdio::dup2_stderr(real);
    result
}

#[cfg(not(unix))]
fn quietly<T>(action: impl FnOnce() -> T) -> T {
    action()
}

impl Speaker {
    /// Returns at once. Finding a device can take a while, and may fail.
    pub fn open() -> Self {
        let (mixer, (failed, failure), (alive, dropped)) = (
            Arc::<Mutex<Mixer>>::default(),
            mpsc::channel(),
            mpsc::channel(),
        );
        let shared = mixer.clone();
        std::thread::spawn(move || match quietly(|| open_device(shared)) {
            Ok(_device) => _ = dropped.recv(),
            Err(_) => _ = failed.send(()),
        });
        Self {
            mixer,
            failure,
            _alive: alive,
        }
    }

    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }

    /// True once, when it turns out that there is no device.
    pub fn has_just_failed(&self) -> bool {
        self.failure.try_recv().is_ok()
    }
}
