//! Which back end draws, and the one device of a native process.
//!
//! A device takes tenths of a second to come up, and the CPU draws most frames in a millisecond or
//! two. So `auto` starts on the CPU and keeps count of the time that slow frames cost. Once that is
//! about what a device costs, it looks for a hardware adapter on another thread, and moves to it
//! when it is ready.

use super::Error;

/// Which back end to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// A hardware adapter where it is the faster choice, never a software one.
    #[default]
    Auto,
    Cpu,
    Gpu,
}

impl std::str::FromStr for Choice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            _ => Err(Error::Choice(name.into())),
        }
    }
}

#[cfg(feature = "gpu-native")]
pub mod native {
    use std::sync::OnceLock;
    use std::thread::JoinHandle;
    use std::time::Duration;

    use super::Error;
    use crate::draw::Gpu;

    /// A frame that the CPU draws within this gains nothing from a GPU and the way back from it.
    const QUICK: Duration = Duration::from_millis(3);
    const DEVICE_COST: Duration = Duration::from_millis(300);

    static ADAPTER: OnceLock<Result<wgpu::Adapter, Error>> = OnceLock::new();
    static DEVICE: OnceLock<Result<Gpu, Error>> = OnceLock::new();

    fn adapter() -> Result<&'static wgpu::Adapter, Error> {
        let find = || {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
            let wish = wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::HighPerformance,
                ..Default::default()
            };
            let none = |_| Error::Gpu("no adapter was found; install a driver, or choose the cpu renderer".into());
            pollster::block_on(instance.request_adapter(&wish)).map_err(none)
        };
        ADAPTER.get_or_init(find).as_ref().map_err(Clone::clone)
    }

    /// A search for adapters loads every Vulkan driver, and a software one is large and noisy.
    fn may_have_hardware() -> bool {
        let nodes = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
        !cfg!(target_os = "linux") || nodes.iter().any(|node| std::path::Path::new(node).exists())
    }

    pub fn device() -> Result<Gpu, Error> {
        DEVICE.get_or_init(|| pollster::block_on(Gpu::new(adapter()?))).clone()
    }

    /// Watches a renderer on the CPU for the moment to move.
    #[derive(Default)]
    pub struct Auto {
        lost: Duration,
        search: Option<JoinHandle<()>>,
    }

    /// A process must not exit while a driver starts.
    impl Drop for Auto {
        fn drop(&mut self) {
            drop(self.search.take().map(JoinHandle::join));
        }
    }

    impl Auto {
        /// Counts a frame's times. Handing pieces to a GPU takes about as long as outlining them.
        pub fn count(&mut self, outlining: Duration, painting: Duration) {
            self.lost = (self.lost + painting).saturating_sub(QUICK + outlining);
            if self.lost > DEVICE_COST && self.search.is_none() {
                let search = || drop((may_have_hardware() && adapter().is_ok_and(Gpu::is_hardware)).then(device));
                self.search = Some(std::thread::spawn(search));
            }
        }

        pub fn better(&self) -> Option<&'static Gpu> {
            let gpu = DEVICE.get().filter(|_| self.search.is_some())?.as_ref().ok()?;
            (adapter().is_ok_and(Gpu::is_hardware) && !gpu.is_lost()).then_some(gpu)
        }
    }

    #[test]
    fn only_slow_frames_start_a_search_and_no_software_adapter_ends_it() {
        let mut auto = Auto::default();
        (0..10_000)
            .for_each(|frame| auto.count(Duration::ZERO, Duration::from_millis(if frame % 100 == 0 { 50 } else { 2 })));
        assert!(auto.search.is_none());
        (0..30).for_each(|_| auto.count(Duration::ZERO, Duration::from_millis(20)));
        device().unwrap();
        assert!(auto.search.is_some());
        assert_eq!(auto.better().is_some(), Gpu::is_hardware(adapter().unwrap()));
    }
}
