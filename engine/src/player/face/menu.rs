//! The menus that open above the bar. A long one spreads into columns, and then into pages.

use glam::DVec2;

use super::area::Area;
use super::control::{Control, Role};
use super::icon::Icon;
use super::layout::{Layout, decimal_text};
use super::sketch::{Part, Sketch};
use crate::player::Player;
use crate::player::action::{Action, RATES};

const PADDING: f64 = 5.0;
const TICK_ROOM: f64 = 28.0;
const EM: f64 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Panel {
    More,
    Speed,
    Scenes,
    Keys,
}

fn item(label: &str, action: Action) -> Control {
    Control::new(&format!("item {label}"), Role::MenuItem, label, action)
}

fn choice(role: Role, label: &str, action: Action, checked: bool) -> Control {
    Control { role, checked: Some(checked), ..item(label, action) }
}

impl Player {
    fn more_items(&self, layout: &Layout) -> Vec<Control> {
        let (settings, outline) = (&self.settings, self.reel.outline());
        let switch = |label, action, on| choice(Role::MenuItemCheckbox, label, action, on);
        let lacks = |id| layout.find(id).is_none();
        let export = if settings.exporting == Some(true) { "Stop saving" } else { "Save as MP4" };
        let items = [
            (lacks("speed"), item("Speed…", Action::Toggle(Panel::Speed))),
            (lacks("scenes") && self.face.scenes.len() > 1, item("Scenes…", Action::Toggle(Panel::Scenes))),
            (lacks("mute") && !self.sounds().is_empty(), switch("Mute", Action::Mute, settings.gain() == 0.0)),
            (lacks("captions") && outline.has_captions(), switch("Captions", Action::Captions, settings.captions)),
            (lacks("fullscreen") && settings.fullscreen.is_some(), item("Full screen", Action::Fullscreen)),
            (true, switch("Loop", Action::Loop, settings.looping)),
            (settings.slides || outline.stop_after(0.0).is_some(), switch("Slides", Action::Slides, settings.slides)),
            (true, switch("Statistics", Action::Statistics, settings.statistics)),
            (settings.exporting.is_some() && self.reel.is_complete(), item(export, Action::Export)),
            (true, item("Keys", Action::Toggle(Panel::Keys))),
        ];
        items.into_iter().filter_map(|(wanted, item)| wanted.then_some(item)).collect()
    }

    pub(super) fn lay_out_menu(&self, layout: &mut Layout) {
        let radio = |label: &str, action, on| choice(Role::MenuItemRadio, label, action, on);
        let (opener, mut items): (_, Vec<_>) = match self.face.panel {
            None | Some(Panel::Keys) => return,
            Some(Panel::More) => ("more", self.more_items(layout)),
            Some(Panel::Speed) => {
                let speed =
                    |rate| radio(&format!("{}×", decimal_text(rate)), Action::Rate(rate), rate == self.settings.rate);
                ("speed", RATES.map(speed).into())
            }
            Some(Panel::Scenes) => {
                let scene = |(index, name): (_, &String)| radio(name, Action::Scene(index), *name == self.face.scene);
                ("scenes", self.face.scenes.iter().enumerate().map(scene).collect())
            }
        };
        let (bar, gap) = (layout.bar, 6.0);
        let widest = items.iter().map(|item| self.face.lettering.width(&item.label)).fold(3.0, f64::max);
        let cell =
            DVec2::new((EM * widest + TICK_ROOM + 14.0).ceil().min(bar.size().x - 2.0 * PADDING), bar.size().y - 12.0);
        let room = DVec2::new(bar.size().x, bar.min.y - 2.0 * gap) - 2.0 * PADDING;
        let most = (room / cell).as_uvec2().max(glam::UVec2::new(1, 2));
        let cells = most.element_product() as usize;
        if items.len() > cells {
            let page = self.face.page % items.len().div_ceil(cells - 1);
            items = items.into_iter().skip(page * (cells - 1)).take(cells - 1).collect();
            items.push(item("More…", Action::NextPage));
        }
        let columns = items.len().div_ceil(most.y as usize).max(1);
        let rows = items.len().div_ceil(columns);
        let size = cell * DVec2::new(columns as f64, rows as f64) + 2.0 * PADDING;
        let middle = layout.find(opener).map_or(bar.max.x, |opener| opener.area.center().x);
        let menu = Area::new(middle - size.x / 2.0, bar.min.y - gap - size.y, size.x, size.y);
        layout.menu = menu.kept_between(bar.min.x, bar.max.x);
        for (index, item) in items.iter_mut().enumerate() {
            let corner = layout.menu.min + PADDING + cell * DVec2::new((index / rows) as f64, (index % rows) as f64);
            item.area = Area { min: corner, max: corner + cell };
            item.current = self.face.item == Some(index);
        }
        layout.items = items;
    }

    pub(super) fn paint_panel(&self, sketch: &mut Sketch, layout: &Layout) {
        if self.face.panel == Some(Panel::Keys) {
            self.paint_keys(sketch, layout.bar);
        }
        if layout.items.is_empty() {
            return;
        }
        let colors = sketch.begin(Part::Panel);
        sketch.card(layout.menu, 12.0);
        for item in &layout.items {
            if item.current || self.gesture.aim.hover.is_some_and(|hover| item.area.contains(hover)) {
                sketch.fill(item.area, 7.0, colors.wash);
            }
            let mut room = item.area;
            let tick = room.cut_left(TICK_ROOM);
            if item.checked == Some(true) {
                sketch.icon(Icon::Tick, tick.center(), 16.0, colors.accent);
            }
            sketch.text(&item.label, room, EM, colors.ink);
        }
    }
}
