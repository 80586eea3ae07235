//! Finds the function that runs a module's constructors, so that it runs exactly once.
//!
//! Toolchains export it under one of a few names, and expect the host to call it. Where it is not
//! exported, wasm-ld instead wraps every export in a function that runs the constructors again.

use std::collections::BTreeMap;

use anyhow::Result;
use wasmparser::{ExternalKind, Operator};

use super::abi;
use super::survey::Survey;

#[derive(Default)]
pub struct Plan {
    /// The function that the host calls once in each instance.
    pub initialiser: Option<u32>,
    /// For each of wasm-ld's wrappers, the function to export in its place.
    pub unwrapped: BTreeMap<u32, u32>,
}

pub fn plan(survey: &Survey) -> Result<Plan> {
    if let Some(plan) = unwrap_exports(survey) {
        return Ok(plan);
    }
    Ok(Plan {
        initialiser: exported_initialiser(survey)?,
        ..Plan::default()
    })
}

fn exported_initialiser(survey: &Survey) -> Result<Option<u32>> {
    let exported = |name| {
        let function = survey.export(ExternalKind::Func, name)?;
        is_procedure(survey, function).then_some(function)
    };
    // A reactor's entry runs all the others, even if they are exported too.
    let candidates = match exported("_initialize") {
        Some(entry) => [Some(entry), None],
        None => [exported("__wasm_call_ctors"), exported("_start")],
    };
    for function in candidates.into_iter().flatten() {
        if !runs_by_itself(survey, function)? {
            return Ok(Some(function));
        }
    }
    Ok(None)
}

/// Whether the module defines it, and it takes and returns nothing.
fn is_procedure(survey: &Survey, function: u32) -> bool {
    let signature = survey.type_of(function);
    signature.params().is_empty()
        && signature.results().is_empty()
        && survey.body_of(function).is_some()
}

/// Whether the module's author has seen to it: it is the start function, it is one of the ABI's
/// exports too, or other code calls it.
fn runs_by_itself(survey: &Survey, initialiser: u32) -> Result<bool> {
    let mut abi_exports = abi::REQUIRED_EXPORTS.iter().chain(&abi::OPTIONAL_EXPORTS);
    let is_abi_export = abi_exports
        .any(|signature| survey.export(ExternalKind::Func, signature.name) == Some(initialiser));
    if is_abi_export || survey.start_function == Some(initialiser) {
        return Ok(true);
    }
    for body in &survey.bodies {
        for operator in body.get_operators_reader()? {
            if callee(&operator?) == Some(initialiser) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn callee(operator: &Operator) -> Option<u32> {
    match operator {
        Operator::Call { function_index } => Some(*function_index),
        _ => None,
    }
}

struct Wrapper {
    constructors: u32,
    wrapped: u32,
}

/// A wrapper calls the constructors, passes its arguments on, and may then call the destructors.
fn as_wrapper(survey: &Survey, function: u32) -> Option<Wrapper> {
    let signature = survey.type_of(function);
    let mut operators = survey.body_of(function)?.get_operators_reader().ok()?;
    let constructors = callee(&operators.read().ok()?)?;
    for parameter in 0..signature.params().len() as u32 {
        match operators.read().ok()? {
            Operator::LocalGet { local_index } if local_index == parameter => {}
            _ => return None,
        }
    }
    let wrapped = callee(&operators.read().ok()?)?;
    let mut last = operators.read().ok()?;
    if callee(&last).is_some_and(|destructors| is_procedure(survey, destructors)) {
        last = operators.read().ok()?;
    }
    let fits = matches!(last, Operator::End)
        && is_procedure(survey, constructors)
        && survey.type_of(wrapped) == signature;
    fits.then_some(Wrapper {
        constructors,
        wrapped,
    })
}

/// `None` unless every exported function is a wrapper that calls the same constructors.
fn unwrap_exports(survey: &Survey) -> Option<Plan> {
    let mut plan = Plan::default();
    for export in &survey.exports {
        if export.kind != ExternalKind::Func {
            continue;
        }
        let wrapper = as_wrapper(survey, export.index)?;
        if *plan.initialiser.get_or_insert(wrapper.constructors) != wrapper.constructors {
            return None;
        }
        plan.unwrapped.insert(export.index, wrapper.wrapped);
    }
    Some(plan)
}
