//! A device, and the pipelines that every renderer on it shares.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::draw::Error;

/// A device and its pipelines. Clones share them, so many renderers cost one.
#[derive(Clone)]
pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The words in the largest storage buffer that it can bind.
    pub(in crate::draw) most_words: usize,
    /// How many turns of its loops a workgroup may be given. A driver resets a device that is long
    /// busy, and lavapipe silently leaves a shader's loops after 65,535 turns.
    pub(in crate::draw) most_turns: u32,
    /// Why the device can no longer be trusted.
    failure: Arc<OnceLock<String>>,
    pub(super) tile: Kernel,
    #[cfg(feature = "gpu-native")]
    pub(super) nv12: Kernel,
    /// Stands in for the ground where there is none.
    pub(super) blank: wgpu::TextureView,
    /// The kernels for views with a lens, made when the first is drawn.
    pub(in crate::draw) space: Arc<OnceLock<[Kernel; 4]>>,
    presenters: Arc<Mutex<Vec<(wgpu::TextureFormat, Presenter)>>>,
}

/// A pipeline with the layout of its resources, which a page would otherwise make anew for each frame.
#[derive(Clone)]
pub struct Program<P> {
    pub pipeline: P,
    pub layout: wgpu::BindGroupLayout,
}

pub type Kernel = Program<wgpu::ComputePipeline>;
type Presenter = Program<wgpu::RenderPipeline>;

const TILE: &str = concat!(
    include_str!("cover.wgsl"),
    include_str!("seam.wgsl"),
    include_str!("blend.wgsl"),
    include_str!("ink.wgsl"),
    include_str!("tile.wgsl"),
);

impl Gpu {
    /// Asks for nothing beyond core WebGPU and its default limits.
    pub async fn new(adapter: &wgpu::Adapter) -> Result<Self, Error> {
        Self::within(adapter, wgpu::Limits::default()).await
    }

    /// The size of a storage binding must be a power of two.
    pub(in crate::draw) async fn within(adapter: &wgpu::Adapter, required_limits: wgpu::Limits) -> Result<Self, Error> {
        let most_words = required_limits.max_storage_buffer_binding_size as usize / 4;
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let wishes = wgpu::DeviceDescriptor { required_limits, memory_hints, ..Default::default() };
        let (device, queue) = adapter.request_device(&wishes).await.map_err(|error| Error::Gpu(error.to_string()))?;
        let failure = Arc::<OnceLock<String>>::default();
        let (on_loss, on_error) = (failure.clone(), failure.clone());
        device.set_device_lost_callback(move |_, why| drop(on_loss.set(format!("the device was lost: {why}"))));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(on_error.set(error.to_string()))));
        let gpu = Self {
            tile: kernel(&device, &shader(&device, TILE), "draw", None),
            #[cfg(feature = "gpu-native")]
            nv12: kernel(&device, &shader(&device, include_str!("nv12.wgsl")), "convert", None),
            blank: texture(
                &device,
                glam::UVec2::ONE,
                wgpu::TextureFormat::Rgba8Unorm,
                wgpu::TextureUsages::TEXTURE_BINDING,
            ),
            space: Arc::default(),
            presenters: Arc::default(),
            device,
            queue,
            most_words,
            most_turns: if Self::is_hardware(adapter) { 1 << 24 } else { 1 << 15 },
            failure,
        };
        gpu.check().map(|()| gpu)
    }

    /// Whether an adapter is a real GPU. A software one is always slower than the CPU back end.
    pub fn is_hardware(adapter: &wgpu::Adapter) -> bool {
        adapter.get_info().device_type != wgpu::DeviceType::Cpu
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// A device that was lost, or has failed, never comes back: make another, or go on with the CPU.
    pub fn is_lost(&self) -> bool {
        self.failure.get().is_some()
    }

    pub(in crate::draw) fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |why| Err(Error::Gpu(why.clone())))
    }

    /// Binds resources in order, from binding 0.
    pub(in crate::draw) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub(in crate::draw) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Runs a workgroup for each block, in rows of 64, since one dimension holds too few.
    pub(super) fn run(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        kernel: &Kernel,
        resources: &[wgpu::BindingResource],
        blocks: usize,
    ) {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&kernel.pipeline);
        pass.set_bind_group(0, &self.bind(&kernel.layout, resources), &[]);
        pass.dispatch_workgroups(64, blocks.div_ceil(64) as u32, 1);
    }

    /// The buffer in `slot`, or a new one there if that has fewer than `words` of four bytes.
    pub(in crate::draw) fn reserve<'a>(
        &self,
        slot: &'a mut Option<wgpu::Buffer>,
        words: usize,
        usage: wgpu::BufferUsages,
    ) -> &'a wgpu::Buffer {
        let size = 4 * words.max(1024).next_power_of_two() as u64;
        slot.take_if(|buffer| buffer.size() < size);
        slot.get_or_insert_with(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
        })
    }

    /// The same, holding `contents`.
    pub(in crate::draw) fn upload<'a, T: bytemuck::Pod>(
        &self,
        slot: &'a mut Option<wgpu::Buffer>,
        contents: &[T],
        usage: wgpu::BufferUsages,
    ) -> &'a wgpu::Buffer {
        let buffer = self.reserve(slot, size_of_val(contents) / 4, usage);
        self.queue.write_buffer(buffer, 0, bytemuck::cast_slice(contents));
        buffer
    }

    /// Writes runs of bytes one after another, from the start of a buffer.
    pub(in crate::draw) fn write_runs<'a>(&self, buffer: &wgpu::Buffer, runs: impl Iterator<Item = &'a [u8]> + Clone) {
        let size = wgpu::BufferSize::new(runs.clone().map(|run| run.len() as u64).sum());
        if let Some(mut view) = size.and_then(|size| self.queue.write_buffer_with(buffer, 0, size)) {
            runs.fold(0, |start, run| {
                view.slice(start..start + run.len()).copy_from_slice(run);
                start + run.len()
            });
        }
    }

    pub(super) fn presenter(&self, format: wgpu::TextureFormat) -> Presenter {
        let mut presenters = self.presenters.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, presenter)) = presenters.iter().find(|(made_for, _)| *made_for == format) {
            return presenter.clone();
        }
        let module = &shader(&self.device, include_str!("present.wgsl"));
        let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let presenter = Program { layout: pipeline.get_bind_group_layout(0), pipeline };
        presenters.push((format, presenter.clone()));
        presenter
    }
}

pub fn shader(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// A kernel must not count on its workgroup's memory being zero at first.
pub fn kernel(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    entry: &str,
    layout: Option<&wgpu::PipelineLayout>,
) -> Kernel {
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout,
        module,
        entry_point: Some(entry),
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    });
    Program { layout: pipeline.get_bind_group_layout(0), pipeline }
}

pub fn texture(
    device: &wgpu::Device,
    size: glam::UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}
