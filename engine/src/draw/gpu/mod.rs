//! The back end on wgpu.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Error;

/// A device and its pipelines. Clones share them, so many renderers cost one.
#[derive(Clone)]
pub struct Gpu {
    device: wgpu::Device,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    pub async fn new(adapter: &wgpu::Adapter) -> Result<Self, Error> {
        let (device, _) = adapter.request_device(&Default::default()).await.map_err(|e| Error::Gpu(e.to_string()))?;
        Ok(Self { device, lost: Arc::default() })
    }

    /// Whether an adapter is a real GPU. A software one is always slower than the CPU back end.
    pub fn is_hardware(adapter: &wgpu::Adapter) -> bool {
        adapter.get_info().device_type != wgpu::DeviceType::Cpu
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// A lost device never comes back: make another `Gpu`, or go on with the CPU.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}
