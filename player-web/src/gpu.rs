//! The one GPU device that all of a page's players share.

use std::cell::RefCell;
use std::collections::VecDeque;

use js_sys::Function;
use manimgx_engine::draw::Gpu;
use wasm_bindgen::prelude::*;

thread_local! {
    static SHARED: RefCell<Option<(wgpu::Instance, Gpu)>> = const { RefCell::new(None) };
    static ON_LOST: RefCell<Option<Function>> = const { RefCell::new(None) };
    static AWAITING: RefCell<VecDeque<Function>> = const { RefCell::new(VecDeque::new()) };
}

pub fn shared() -> Option<(wgpu::Instance, Gpu)> {
    SHARED.with_borrow(Clone::clone)
}

/// Calls back once the device has done all that it has been given, or is lost. Calls come in the order asked for.
#[wasm_bindgen(js_name = afterGpu)]
pub fn after_gpu(then: Function) {
    let call_first = || drop(AWAITING.with_borrow_mut(VecDeque::pop_front).map(|then| then.call0(&JsValue::UNDEFINED)));
    AWAITING.with_borrow_mut(|awaiting| awaiting.push_back(then));
    shared().map_or_else(call_first, |(_, gpu)| gpu.queue().on_submitted_work_done(call_first));
}

/// Opens the device, and says whether it is hardware. Undefined if there is none that will do.
#[wasm_bindgen(js_name = openGpu)]
pub async fn open_gpu(hardware_only: bool, on_lost: Function) -> Option<bool> {
    let instance = wgpu::Instance::default();
    let adapter = instance.request_adapter(&wgpu::RequestAdapterOptions::default()).await.ok()?;
    let is_hardware = Gpu::is_hardware(&adapter);
    if hardware_only && !is_hardware {
        return None;
    }
    let gpu = Gpu::new(&adapter).await.ok()?;
    // In a page this adds to the renderer's own callback: each is a `then` on the device's promise.
    gpu.device().set_device_lost_callback(|_, _| {
        SHARED.take();
        ON_LOST.take().map(|on_lost| on_lost.call0(&JsValue::UNDEFINED));
    });
    SHARED.set(Some((instance, gpu)));
    ON_LOST.set(Some(on_lost));
    Some(is_hardware)
}
