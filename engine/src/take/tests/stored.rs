//! The takes that earlier releases wrote. Python's tests compare their pictures.

use std::collections::BTreeSet;
use std::path::Path;

use crate::frame::Look;
use crate::geometry::Topology;
use crate::moment::{Moment, Pose};
use crate::paint::Texture;
use crate::take::{Take, cast};
use crate::time::Time;

pub fn takes() -> Vec<Vec<u8>> {
    takes_in("../tests/takes/1")
}

pub fn takes_in(folder: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let files: BTreeSet<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    let takes = files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "take"));
    takes.map(|file| std::fs::read(file).unwrap()).collect()
}

/// The names of the variants that have been met, each after its kind.
#[derive(Default)]
struct Census(BTreeSet<String>);

impl Census {
    fn note(&mut self, kind: &str, value: &dyn std::fmt::Debug) {
        let name: String = format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect();
        self.0.insert(format!("{kind}:{name}"));
    }

    fn moment(&mut self, moment: &Moment) {
        self.note("stepped", &moment.stepped);
        for lens in cast::rigs(moment).filter_map(|rig| rig.lens.as_ref()) {
            self.note("fog", &lens.fog);
            lens.lights.iter().for_each(|light| self.note("light", &light.source));
        }
        for pose in cast::poses(moment) {
            match pose {
                Pose::Still(look) => self.look(look),
                Pose::Moving(tween) => {
                    self.note("motion", &tween.motion);
                    tween.timing.steps.iter().for_each(|step| self.note("step", step));
                    [&tween.from, &tween.to].into_iter().for_each(|look| self.look(look));
                }
            }
        }
    }

    fn look(&mut self, Look { figure, style, texture }: &Look) {
        self.note("morph", &figure.morph.is_some());
        self.note("whole", &(figure.shown.end == 1.0));
        self.note("paint", &style.fill);
        self.note("joint", &style.joint);
        self.note("cap", &style.cap);
        self.note("anchor", &style.finish.anchor);
        self.note("material", &style.finish.material);
        match texture {
            Some(Texture::Image(_, resampling)) => self.note("texture", resampling),
            other => self.note("inset", &other.is_some()),
        }
        match figure.topology() {
            Topology::Mesh(mesh) => {
                self.note("lattice", &mesh.lattice);
                self.note("uvs", &!mesh.uvs.is_empty());
                self.note("twins", &!mesh.twins.is_empty());
                self.note("by_vertex", &mesh.colors_vertices);
            }
            other => self.note("topology", other),
        }
    }
}

#[test]
fn between_them_they_hold_every_kind_of_value() {
    let mut census = Census::default();
    for bytes in takes() {
        let mut take = Take::read(&bytes).unwrap();
        take.notes().iter().for_each(|note| census.note("note", note));
        census.note("sound", &!take.sounds().is_empty());
        census.note("failure", &take.ending().unwrap().failure);
        for index in 0..=20 {
            census.moment(take.moment_at(Time(take.duration().0 / 20 * index)).unwrap());
        }
    }
    let expected = "motion:Straight,Arc,Turn,Reveal,Outline,Spiral,Along step:Window,Smooth,Table stepped:true,false
        topology:Path,Dots,Picture lattice:Some,None uvs:true twins:true by_vertex:true morph:true whole:false
        paint:Solid,Stops joint:Miter,Round,Bevel cap:Butt,Round,Square texture:Nearest,Linear,Cubic inset:true
        anchor:Scene,Frame,Group,Point material:Some fog:Some light:Ambient,Sun,Point,Spot
        note:Play,Section,Caption,Scene,Other sound:true failure:Some,None";
    let kinds = expected.split_whitespace().filter_map(|entry| entry.split_once(':'));
    let names = kinds.flat_map(|(kind, names)| names.split(',').map(move |name| format!("{kind}:{name}")));
    assert_eq!(names.filter(|name| !census.0.contains(name)).collect::<Vec<_>>(), [""; 0]);
}
