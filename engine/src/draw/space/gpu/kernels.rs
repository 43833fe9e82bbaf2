//! The passes that draw a ground, and the header that tells them of the scene.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::{BindingResource, BindingType, BufferBindingType};

use crate::draw::Gpu;
use crate::draw::gpu::{Kernel, kernel, shader};
use crate::draw::space::lighting::Lighting;
use crate::draw::space::scene::Scene;

const BIN: &str = concat!(include_str!("scene.wgsl"), include_str!("bin.wgsl"));
const TILE: &str = concat!(
    include_str!("scene.wgsl"),
    include_str!("triangle.wgsl"),
    include_str!("shade.wgsl"),
    include_str!("light.wgsl"),
    include_str!("tile.wgsl"),
);
/// A tile's side, in pixels.
const SIDE: u32 = 8;
const THREADS: u32 = 256;
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// `Scene` in `scene.wgsl` has the same layout.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Header {
    area: [UVec2; 2],
    size: UVec2,
    clear: u32,
    background: u32,
    solids: u32,
    /// Parts are numbered with the solids' first, and then the patches.
    pub first_patch: u32,
    pub parts: u32,
    levels: u32,
    /// The first row of pixels to draw, and the one past the last.
    pub strip: [u32; 2],
    bins: u32,
    /// Where the shadow map starts on the device.
    pub shadow: u32,
    /// The number of each level's first bin.
    level_starts: [u32; 12],
    lighting: Lighting,
}

impl Header {
    pub fn new(scene: &Scene) -> Self {
        let mut header = Self {
            area: [scene.area.min, scene.area.max],
            size: scene.size,
            clear: scene.clear,
            background: scene.background,
            solids: scene.solids.len() as u32,
            first_patch: scene.solids.iter().map(|solid| solid.count).sum(),
            levels: scene.size.max_element().div_ceil(SIDE).next_power_of_two().ilog2().max(1),
            lighting: scene.lighting,
            ..Self::zeroed()
        };
        for level in 0..header.levels {
            header.level_starts[level as usize] = header.bins;
            header.bins += ((scene.size - 1) / (SIDE << level) + 1).element_product();
        }
        header
    }

    pub fn bin_words(&self) -> usize {
        1 + 2 * self.bins as usize
    }
}

fn compile(device: &wgpu::Device) -> [Kernel; 4] {
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let [read, written] = [true, false].map(|read_only| buffer(BufferBindingType::Storage { read_only }));
    let picture = BindingType::StorageTexture {
        access: wgpu::StorageTextureAccess::WriteOnly,
        format: FORMAT,
        view_dimension: wgpu::TextureViewDimension::D2,
    };
    let types = [buffer(BufferBindingType::Uniform), read, read, read, written, written, written, read, picture];
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&group)],
        ..Default::default()
    });
    let (bin, tile) = (shader(device, BIN), shader(device, TILE));
    [(&bin, "count"), (&bin, "allot"), (&bin, "fill"), (&tile, "draw")]
        .map(|(module, entry)| kernel(device, module, entry, Some(&layout)))
}

/// Draws the header's strip. `resources` are in the order of their bindings, and the bins are all zero.
pub fn run(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, header: &Header, resources: &[BindingResource; 9]) {
    let kernels = gpu.space.get_or_init(|| compile(gpu.device()));
    let each = |count: u32| UVec2::new(count.div_ceil(THREADS).max(1), 1);
    let tiles = (UVec2::new(header.size.x, header.strip[1] - header.strip[0]) - 1) / SIDE + 1;
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_bind_group(0, &gpu.bind(&kernels[0].layout, resources), &[]);
    for (kernel, groups) in kernels.iter().zip([each(header.parts), each(header.bins), each(header.parts), tiles]) {
        pass.set_pipeline(&kernel.pipeline);
        pass.dispatch_workgroups(groups.x, groups.y, 1);
    }
}
