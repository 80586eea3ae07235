//! A compiled module and its declaration.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock, mpsc};

use anyhow::{Result, anyhow, bail, ensure};
use sdk::abi;
use wasmtime::{Config, Engine, InstancePre, Module, WasmFeatures};

use super::imports::{self, Host};
use super::{Fault, Instance, Settings, prepare};
use crate::engine::cache::Entry;
use host_core::config::Configurable;
use host_core::declaration::{Declaration, Overrides, Rejection};
use host_core::limits;
use host_core::text::{one_line, quote};

pub struct Program {
    /// The file as it came.
    pub module: Cow<'static, [u8]>,
    pub declaration: Arc<Declaration>,
    pub(super) linked: InstancePre<Host>,
}

fn engine() -> Result<&'static Engine> {
    static ENGINE: OnceLock<wasmtime::Result<Engine>> = OnceLock::new();
    let engine = ENGINE.get_or_init(|| {
        let features =
            WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES) | WasmFeatures::EXTENDED_CONST;
        let mut config = Config::new();
        config
            .wasm_features(WasmFeatures::all(), false)
            .wasm_features(features, true);
        config
            .consume_fuel(true)
            .cranelift_nan_canonicalization(true)
            .max_wasm_stack(limits::STACK_BYTES);
        Engine::new(&config)
    });
    engine
        .as_ref()
        .map_err(|why| anyhow!("the sandbox cannot start: {why:#}"))
}

/// Compiling cannot be interrupted, so it is left behind on its thread if it takes too long.
fn compile_in_time(engine: &'static Engine, bytes: Vec<u8>) -> Result<Module> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(Module::new(engine, bytes)));
    match receiver.recv_timeout(limits::COMPILE_TIME) {
        Ok(module) => module.map_err(|why| {
            anyhow!(
                "it is not valid wasm: {}",
                one_line(&why.root_cause().to_string(), 300)
            )
        }),
        Err(_) => bail!(
            "it did not compile within the limit of {} s",
            limits::COMPILE_TIME.as_secs()
        ),
    }
}

impl Program {
    pub fn compile(bytes: Cow<'static, [u8]>) -> Result<Arc<Self>> {
        ensure!(
            bytes.len() <= limits::MODULE_BYTES,
            "it is larger than the limit of {}",
            limits::size(limits::MODULE_BYTES)
        );
        let prepared = prepare::prepare(&bytes)?;
        let entry = Entry::new(engine()?, &prepared, ());
        let engine_in_use = engine()?;
        let module = match entry.as_ref().and_then(|entry| entry.load(engine_in_use)) {
            Some(module) => module,
            None => {
                let module = compile_in_time(engine_in_use, prepared)?;
                if let Some(entry) = entry {
                    entry.store(&module);
                }
                module
            }
        };
        if let Some(import) = module
            .imports()
            .find(|import| import.module() != abi::MODULE)
        {
            let name = quote(&format!("{}.{}", import.module(), import.name()));
            let wasi = if import.module().starts_with("wasi") {
                " There is no WASI: build for wasm32-unknown-unknown."
            } else {
                ""
            };
            bail!(
                "it has the unknown import {name}. A game imports only from `{}`.{wasi}",
                abi::MODULE
            );
        }
        let linked = imports::linker(engine()?)
            .and_then(|linker| linker.instantiate_pre(&module))
            .map_err(|why| {
                anyhow!(
                    "{}. Was it built for a newer host?",
                    one_line(&format!("{why:#}"), 300)
                )
            })?;
        let mut program = Self {
            module: bytes,
            declaration: Arc::default(),
            linked,
        };
        program.declaration = Declaration::parse(&Instance::new(&program)?.declare()?)?.into();
        Ok(program.into())
    }

    /// What the game holds against these settings: each setting's name and the reason. It is asked
    /// in an instance of its own, so no round notices.
    pub fn check(&self, overrides: &Overrides) -> Result<Vec<(String, String)>, Fault> {
        let mut instance = Instance::new(self).map_err(|why| Fault(format!("{why:#}")))?;
        instance.check(Settings::new(&self.declaration, overrides, 0))
    }
}

impl Configurable for Program {
    fn declaration(&self) -> &Declaration {
        &self.declaration
    }

    fn rejections(&self, overrides: &Overrides) -> Result<Vec<Rejection>, String> {
        let pairs = self.check(overrides).map_err(|fault| fault.0)?;
        Ok(pairs
            .into_iter()
            .map(|(setting, reason)| Rejection { setting, reason })
            .collect())
    }
}
