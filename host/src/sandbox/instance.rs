//! One running copy of a module.

use std::rc::Rc;

use anyhow::{Context, Result, anyhow, ensure};
use sdk::abi;
use wasmtime::{Global, InstancePre, Memory, Store, TypedFunc, WasmParams, WasmResults};

use super::imports::{Call, Effect, Host, Oracle, Phase};
use super::{Fault, Program, Settings, Snapshot, prepare};
use host_core::declaration::ActionId;
use host_core::frame::Size;
use host_core::limits;
use sdk::abi::save::Save;

pub enum Event {
    Press(ActionId),
    Release(ActionId),
    Pointer(i32, i32),
    Settings(Rc<Settings>),
}

struct Exports {
    declare: TypedFunc<(), ()>,
    start: TypedFunc<u64, ()>,
    event: TypedFunc<(i32, i32, i32), ()>,
    update: TypedFunc<(), i32>,
    draw: TypedFunc<(), ()>,
    check: Option<TypedFunc<(), ()>>,
    report: Option<TypedFunc<(), ()>>,
}

pub struct Instance {
    linked: InstancePre<Host>,
    store: Store<Host>,
    memory: Memory,
    globals: Vec<Global>,
    exports: Exports,
}

fn call<P: WasmParams, R: WasmResults>(
    store: &mut Store<Host>,
    phase: Phase,
    function: &TypedFunc<P, R>,
    arguments: P,
) -> Result<R, Fault> {
    store.data_mut().call = Call::default();
    store.data_mut().call.phase = phase;
    store
        .set_fuel(limits::FUEL)
        .and_then(|()| function.call(store, arguments))
        .map_err(|why| Fault::new(why, phase.name()))
}

fn optional<P: WasmParams, R: WasmResults>(
    instance: wasmtime::Instance,
    store: &mut Store<Host>,
    name: &str,
) -> Result<Option<TypedFunc<P, R>>> {
    let typed = instance
        .get_func(&mut *store, name)
        .map(|function| function.typed(store))
        .transpose();
    typed.map_err(|why| {
        anyhow!(
            "its export `{name}` has the wrong type: {}",
            why.root_cause()
        )
    })
}

fn required<P: WasmParams, R: WasmResults>(
    instance: wasmtime::Instance,
    store: &mut Store<Host>,
    name: &str,
) -> Result<TypedFunc<P, R>> {
    optional(instance, store, name)?.with_context(|| {
        format!("the export `{name}` is missing. Does the game call `sdk::export!`?")
    })
}

impl Instance {
    pub fn new(program: &Program) -> Result<Self> {
        Self::of(program.linked.clone())
    }

    fn of(linked: InstancePre<Host>) -> Result<Self> {
        let mut store = Store::new(linked.module().engine(), Host::default());
        store.limiter(|host| &mut host.limiter);
        let instance = store
            .set_fuel(limits::FUEL)
            .and_then(|()| linked.instantiate(&mut store));
        let instance = instance.map_err(|why| Fault::new(why, Phase::Load.name()))?;
        let version = required(instance, &mut store, "ph_version")?;
        let version: i32 = call(&mut store, Phase::Load, &version, ())?;
        ensure!(
            version == abi::VERSION,
            "it was built for ABI version {version}, and this host runs version {}",
            abi::VERSION
        );
        let memory = instance
            .get_memory(&mut store, "memory")
            .context("the export `memory` is missing")?;
        store.data_mut().memory = Some(memory);
        let globals = instance
            .exports(&mut store)
            .filter(|export| export.name().starts_with(prepare::GLOBAL_PREFIX));
        let globals = globals.filter_map(|export| export.into_global()).collect();
        let exports = Exports {
            declare: required(instance, &mut store, "ph_declare")?,
            start: required(instance, &mut store, "ph_start")?,
            event: required(instance, &mut store, "ph_event")?,
            update: required(instance, &mut store, "ph_update")?,
            draw: required(instance, &mut store, "ph_draw")?,
            check: optional(instance, &mut store, "ph_check")?,
            report: optional(instance, &mut store, "ph_report")?,
        };
        Ok(Self {
            linked,
            store,
            memory,
            globals,
            exports,
        })
    }

    fn reply(&mut self) -> Option<Vec<u8>> {
        self.store.data_mut().call.reply.take()
    }

    pub(super) fn declare(&mut self) -> Result<Vec<u8>> {
        call(&mut self.store, Phase::Declare, &self.exports.declare, ())?;
        self.reply()
            .context("`ph_declare` did not call `reply` with a declaration")
    }

    pub(super) fn check(&mut self, settings: Rc<Settings>) -> Result<Vec<(String, String)>, Fault> {
        self.store.data_mut().settings = settings;
        if let Some(check) = &self.exports.check {
            call(&mut self.store, Phase::Check, check, ())?;
        }
        let refusal = |effect| {
            if let Effect::Refusal { setting, reason } = effect {
                Some((setting, reason))
            } else {
                None
            }
        };
        Ok(self.effects().drain(..).filter_map(refusal).collect())
    }

    pub fn start(
        &mut self,
        seed: u64,
        settings: Rc<Settings>,
        save: Rc<Save>,
        oracle: Rc<dyn Oracle>,
    ) -> Result<(), Fault> {
        let host = self.store.data_mut();
        (host.settings, host.save, host.oracle) = (settings, save, Some(oracle));
        call(&mut self.store, Phase::Start, &self.exports.start, seed)
    }

    pub fn event(&mut self, event: Event) -> Result<(), Fault> {
        let arguments = match event {
            Event::Press(action) => (abi::event::PRESS, action.index as i32, action.player as i32),
            Event::Release(action) => (
                abi::event::RELEASE,
                action.index as i32,
                action.player as i32,
            ),
            Event::Pointer(x, y) => (abi::event::POINTER, x, y),
            Event::Settings(settings) => {
                let host = self.store.data_mut();
                host.replaced = Some(std::mem::replace(&mut host.settings, settings));
                (abi::event::SETTINGS, 0, 0)
            }
        };
        let result = call(
            &mut self.store,
            Phase::Event,
            &self.exports.event,
            arguments,
        );
        self.store.data_mut().replaced = None;
        result
    }

    /// Plays one tick, and says whether the round is over.
    pub fn update(&mut self) -> Result<bool, Fault> {
        Ok(call(&mut self.store, Phase::Update, &self.exports.update, ())? & abi::ROUND_OVER != 0)
    }

    pub fn draw(&mut self) -> Result<(Size, &[u8]), Fault> {
        call(&mut self.store, Phase::Draw, &self.exports.draw, ())?;
        let frame = self.store.data().call.frame.clone();
        let (size, range) =
            frame.ok_or_else(|| Fault("the game's `ph_draw` did not call `frame`".into()))?;
        Ok((size, &self.memory.data(&self.store)[range]))
    }

    pub fn report(&mut self) -> Result<Vec<u8>, Fault> {
        let Some(report) = &self.exports.report else {
            return Ok(b"{}".into());
        };
        call(&mut self.store, Phase::Report, report, ())?;
        Ok(self.reply().unwrap_or(b"{}".into()))
    }

    /// What the game has asked for since this was last emptied, even in a call that then failed.
    pub fn effects(&mut self) -> &mut Vec<Effect> {
        &mut self.store.data_mut().effects
    }

    /// What the latest call burned.
    pub fn fuel(&self) -> u64 {
        limits::FUEL - self.store.get_fuel().unwrap_or(0)
    }

    pub fn memory_bytes(&self) -> usize {
        self.memory.data_size(&self.store)
    }

    /// Pages that `like` also has are shared with it.
    pub fn snapshot(&mut self, like: Option<&Snapshot>) -> Snapshot {
        let globals = self
            .globals
            .iter()
            .map(|global| global.get(&mut self.store))
            .collect();
        let Host { settings, save, .. } = self.store.data();
        Snapshot::new(
            self.memory.data(&self.store),
            like,
            globals,
            settings.clone(),
            save.clone(),
        )
    }

    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Fault> {
        let failed =
            |why: &dyn std::fmt::Display| Fault(format!("the game cannot be taken back: {why}"));
        // Memory cannot shrink.
        if self.memory_bytes() > snapshot.memory_bytes() {
            let fresh = Self::of(self.linked.clone()).map_err(|why| failed(&why))?;
            let old = std::mem::replace(self, fresh).store.into_data();
            (self.store.data_mut().oracle, *self.effects()) = (old.oracle, old.effects);
        }
        let pages = (snapshot.memory_bytes() - self.memory_bytes()) as u64
            / self.memory.page_size(&self.store);
        self.memory
            .grow(&mut self.store, pages)
            .map_err(|why| failed(&why))?;
        snapshot.write(self.memory.data_mut(&mut self.store));
        for (global, value) in self.globals.iter().zip(&snapshot.globals) {
            global
                .set(&mut self.store, *value)
                .map_err(|why| failed(&why))?;
        }
        let host = self.store.data_mut();
        (host.settings, host.save) = (snapshot.settings.clone(), snapshot.save.clone());
        Ok(())
    }
}
