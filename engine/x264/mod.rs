//! Builds x264 from its source with the C compiler alone: we write the configuration that its
//! `configure` would for 8-bit 4:2:0, then compile its C and its assembly.
//!
//! The library is kept in the user's cache under a hash of all that went into it, so that every
//! checkout and every Cargo profile shares one build.

mod nasm;
mod patch;
pub mod source;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use source::{Result, Source, cached, digest, run};

const X264: Source = Source {
    name: "x264-0.164.3108",
    url: "https://code.videolan.org/videolan/x264/-/archive/31e19f92f00c7003fa115047ce50978bc98c3a0d/x264.tar.gz",
    debian: ("x264", "trixie"),
    parts: &["COPYING", "common", "encoder", "x264.h"],
    sha256: "ef3486cf0528b148d7be4a40530054bd2ffe0fd6088d95169f9f97a1d70c056b",
};

const C_FILES: &str = "common/osdep common/base common/cpu common/tables common/mc common/predict common/pixel \
    common/macroblock common/frame common/dct common/cabac common/common common/rectangle common/set common/quant \
    common/deblock common/vlc common/mvpred common/bitstream encoder/analyse encoder/me encoder/ratecontrol \
    encoder/set encoder/macroblock encoder/cabac encoder/cavlc encoder/encoder encoder/lookahead encoder/api";
/// These serve every bit depth, and so are compiled for none.
const DEPTHLESS: [&str; 5] = ["common/osdep", "common/base", "common/cpu", "common/tables", "encoder/api"];
const X86_FILES: &str = "cpu-a dct-64 trellis-64 bitstream-a const-a cabac-a dct-a deblock-a mc-a mc-a2 pixel-a \
    predict-a quant-a sad-a";
const ARM_FILES: &str = "asm-offsets.c mc-c.c predict-c.c bitstream-a.S cabac-a.S dct-a.S deblock-a.S mc-a.S \
    pixel-a.S predict-a.S quant-a.S";
/// Every `HAVE_` name that x264's library tests.
const FEATURES: &str = "MALLOC_H ALTIVEC ALTIVEC_H MMX ARMV6 ARMV6T2 NEON AARCH64 BEOSTHREAD POSIXTHREAD WIN32THREAD \
    THREAD LOG2F GPL VECTOREXT INTERLACED CPU_COUNT OPENCL THP X86_INLINE_ASM AS_FUNC INTEL_DISPATCHER MSA MMAP WINRT \
    VSX ARM_INLINE_ASM STRTOK_R CLOCK_GETTIME BITDEPTH8 BITDEPTH10";
const PUBLIC_CONFIG: &str = "#define X264_GPL 1\n#define X264_INTERLACED 0\n#define X264_BIT_DEPTH 8\n\
    #define X264_CHROMA_FORMAT X264_CSP_I420\n#define X264_VERSION \" r3108 31e19f9\"\n\
    #define X264_POINTVER \"0.164.3108 31e19f9\"\n";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Assembly {
    X86,
    Arm,
    None,
}

/// What to compile for, and with which compiler.
pub struct Target {
    pub compiler: cc::Build,
    pub os: String,
    pub assembly: Assembly,
}

impl Target {
    /// The folder that holds `libx264.a` and its headers.
    pub fn library(&self) -> Result<PathBuf> {
        let compiler = self.compiler.try_get_compiler()?;
        let version = compiler.to_command().arg("--version").output()?.stdout;
        let recipe = format!("{}{:?}{}{}", env::var("TARGET")?, self.assembly, self.os, include_str!("mod.rs"));
        let key = digest([recipe.as_bytes(), &version].into_iter().chain(patch::ingredients()));
        // A build into an empty MANIMGX_SOURCES gathers everything, whatever it compiles.
        X264.gather()?;
        nasm::NASM.gather()?;
        cached(&format!("libx264-{}", &key[..16]), |folder| self.compile(folder))
    }

    fn config(&self, stack_alignment: u32, gnu: bool) -> String {
        // No huge pages: much of a frame is never touched, and in a virtual machine that hands free
        // memory back to its host, each one takes milliseconds to get.
        let system = match self.os.as_str() {
            "linux" => "SYS_LINUX HAVE_MALLOC_H HAVE_POSIXTHREAD HAVE_THREAD HAVE_CPU_COUNT HAVE_MMAP",
            "macos" => "SYS_MACOSX HAVE_POSIXTHREAD HAVE_THREAD",
            "windows" => "SYS_WINDOWS HAVE_MALLOC_H HAVE_WIN32THREAD HAVE_THREAD",
            _ => "HAVE_MALLOC_H",
        };
        let posix = if self.os == "windows" { "" } else { "HAVE_STRTOK_R HAVE_CLOCK_GETTIME" };
        let processor = match self.assembly {
            Assembly::X86 if gnu => "ARCH_X86_64 HAVE_MMX HAVE_X86_INLINE_ASM HAVE_VECTOREXT",
            Assembly::X86 => "ARCH_X86_64 HAVE_MMX __SSE__",
            Assembly::Arm => "ARCH_AARCH64 HAVE_AARCH64 HAVE_NEON",
            Assembly::None => "",
        };
        let all = format!("{system} {posix} {processor} HAVE_LOG2F HAVE_GPL HAVE_BITDEPTH8");
        let on: Vec<&str> = all.split_whitespace().collect();
        let off = FEATURES.split(' ').map(|name| format!("HAVE_{name}")).filter(|name| !on.contains(&name.as_str()));
        let mut lines: Vec<String> = on.iter().map(|name| format!("#define {name} 1\n")).collect();
        lines.extend(off.map(|name| format!("#define {name} 0\n")));
        lines.concat() + &format!("#define STACK_ALIGNMENT {stack_alignment}\n#define CHROMA_FORMAT CHROMA_420\n")
    }

    fn compile(&self, folder: &Path) -> Result<()> {
        let objects = folder.join("objects");
        let tree = &X264.unpack(&objects.join("source"))?;
        patch::apply(tree)?;
        let mut build = self.compiler.clone();
        build.out_dir(&objects).cargo_metadata(false).cargo_warnings(false).warnings(false).opt_level(3).debug(false);
        build.include(folder).include(tree);
        let gnu = !build.try_get_compiler()?.is_like_msvc();
        if gnu {
            build.flags(["-std=gnu99", "-D_GNU_SOURCE", "-ffast-math", "-fomit-frame-pointer", "-fvisibility=hidden"]);
        }
        let mut stack_alignment = 16;
        if self.assembly == Assembly::X86 && gnu {
            build.flag("-fno-tree-vectorize");
            let flags = ["-mpreferred-stack-boundary=6", "-mstack-alignment=64"];
            if let Some(flag) = flags.into_iter().find(|flag| build.is_flag_supported(flag).unwrap_or(false)) {
                build.flag(flag);
                stack_alignment = 64;
            }
        }
        fs::write(folder.join("config.h"), self.config(stack_alignment, gnu))?;
        fs::write(folder.join("x264_config.h"), PUBLIC_CONFIG)?;
        fs::copy(tree.join("x264.h"), folder.join("x264.h"))?;

        let c_file = |name: &str| tree.join(format!("{name}.c"));
        let mut depthless = build.clone();
        depthless.files(DEPTHLESS.map(c_file));
        build.define("HIGH_BIT_DEPTH", "0").define("BIT_DEPTH", "8");
        build.files(C_FILES.split(' ').filter(|name| !DEPTHLESS.contains(name)).map(c_file));
        if matches!(self.os.as_str(), "linux" | "macos" | "windows") {
            build.file(c_file("common/threadpool"));
        }
        if self.os == "windows" {
            depthless.file(c_file("common/win32thread"));
        }
        match self.assembly {
            Assembly::X86 => {
                build.files(["common/x86/mc-c", "common/x86/predict-c"].map(c_file));
                build.objects(self.assemble_x86(tree, &objects, stack_alignment)?);
            }
            Assembly::Arm => {
                build
                    .define("PIC", None)
                    .files(ARM_FILES.split(' ').map(|name| tree.join("common/aarch64").join(name)));
                if self.os == "macos" {
                    build.define("PREFIX", None);
                }
            }
            Assembly::None => {}
        }
        build.objects(depthless.try_compile_intermediates()?).try_compile("x264")?;
        fs::rename(objects.join("libx264.a"), folder.join("libx264.a"))?;
        Ok(fs::remove_dir_all(objects)?)
    }

    fn assemble_x86(&self, tree: &Path, objects: &Path, stack_alignment: u32) -> Result<Vec<PathBuf>> {
        let (nasm, sources) = (nasm::program()?, tree.join("common/x86"));
        let format: &[&str] = match self.os.as_str() {
            "macos" => &["-fmacho64", "-DPREFIX"],
            "windows" => &["-fwin64"],
            _ => &["-felf64"],
        };
        let assemble = |name: &str| {
            let object = objects.join(format!("{name}.o"));
            let mut command = Command::new(&nasm);
            command.current_dir(&sources).args(format).args(["-DARCH_X86_64=1", "-DPIC"]);
            if name != "cpu-a" {
                command.args(["-DBIT_DEPTH=8", "-Dprivate_prefix=x264_8"]);
            }
            command.arg(format!("-DSTACK_ALIGNMENT={stack_alignment}")).arg(format!("{name}.asm"));
            run(command.arg("-o").arg(&object)).map(|_| object)
        };
        std::thread::scope(|scope| {
            let jobs: Vec<_> = X86_FILES.split(' ').map(|name| scope.spawn(move || assemble(name))).collect();
            jobs.into_iter().map(|job| job.join().map_err(|_| "NASM's thread panicked")?).collect()
        })
    }
}
