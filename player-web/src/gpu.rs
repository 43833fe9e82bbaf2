//! The one GPU device that all of a page's players share.

use std::cell::RefCell;

use js_sys::Function;
use manimgx_engine::draw::Gpu;
use wasm_bindgen::prelude::*;

thread_local! {
    static SHARED: RefCell<Option<(wgpu::Instance, Gpu)>> = const { RefCell::new(None) };
    static ON_LOST: RefCell<Option<Function>> = const { RefCell::new(None) };
}

pub fn shared() -> Option<(wgpu::Instance, Gpu)> {
    SHARED.with_borrow(Clone::clone)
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
