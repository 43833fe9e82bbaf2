//! The face's icons, on a grid of 24 by 24.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    Replay,
    Sound,
    Silent,
    Captions,
    Scenes,
    More,
    Expand,
    Shrink,
    Target,
    Tick,
    Alert,
}

pub type Corner = (f32, f32);

/// Every mark is stroked with round ends and corners.
pub enum Mark {
    Line(&'static [Corner]),
    /// Closed and filled.
    Solid(&'static [Corner]),
    /// A centre, a radius, and the degrees that it runs between, clockwise from the right.
    Arc(Corner, f32, f32, f32),
    /// Two opposite corners of a rounded box.
    Frame(Corner, Corner),
}

impl Icon {
    pub const GRID: f64 = 24.0;
    pub const STROKE: f64 = 2.0;

    pub fn marks(self) -> &'static [Mark] {
        use Mark::{Arc, Frame, Line, Solid};
        const SPEAKER: Mark = Solid(&[(3.5, 10.0), (6.5, 10.0), (11.0, 6.0), (11.0, 18.0), (6.5, 14.0), (3.5, 14.0)]);
        match self {
            Self::Play => &[Solid(&[(8.0, 5.0), (19.5, 12.0), (8.0, 19.0)])],
            Self::Pause => &[
                Solid(&[(7.0, 5.5), (9.0, 5.5), (9.0, 18.5), (7.0, 18.5)]),
                Solid(&[(15.0, 5.5), (17.0, 5.5), (17.0, 18.5), (15.0, 18.5)]),
            ],
            Self::Replay => &[Arc((12.0, 12.0), 7.5, -152.0, 160.0), Line(&[(4.6, 4.4), (4.6, 9.2), (9.4, 9.2)])],
            Self::Sound => &[SPEAKER, Arc((11.5, 12.0), 4.8, -42.0, 42.0), Arc((11.5, 12.0), 9.0, -45.0, 45.0)],
            Self::Silent => &[SPEAKER, Line(&[(15.5, 9.5), (20.5, 14.5)]), Line(&[(20.5, 9.5), (15.5, 14.5)])],
            Self::Captions => &[
                Frame((2.5, 5.0), (21.5, 19.0)),
                Line(&[(6.5, 11.0), (8.0, 11.0)]),
                Line(&[(11.5, 11.0), (17.5, 11.0)]),
                Line(&[(6.5, 15.0), (12.5, 15.0)]),
                Line(&[(16.0, 15.0), (17.5, 15.0)]),
            ],
            Self::Scenes => &[Frame((3.5, 8.5), (20.5, 20.0)), Line(&[(7.0, 4.5), (17.0, 4.5)])],
            Self::More => &[
                Arc((5.5, 12.0), 0.8, 0.0, 360.0),
                Arc((12.0, 12.0), 0.8, 0.0, 360.0),
                Arc((18.5, 12.0), 0.8, 0.0, 360.0),
            ],
            Self::Expand => &[
                Line(&[(4.5, 9.0), (4.5, 4.5), (9.0, 4.5)]),
                Line(&[(15.0, 4.5), (19.5, 4.5), (19.5, 9.0)]),
                Line(&[(19.5, 15.0), (19.5, 19.5), (15.0, 19.5)]),
                Line(&[(9.0, 19.5), (4.5, 19.5), (4.5, 15.0)]),
            ],
            Self::Shrink => &[
                Line(&[(4.5, 9.0), (9.0, 9.0), (9.0, 4.5)]),
                Line(&[(15.0, 4.5), (15.0, 9.0), (19.5, 9.0)]),
                Line(&[(19.5, 15.0), (15.0, 15.0), (15.0, 19.5)]),
                Line(&[(9.0, 19.5), (9.0, 15.0), (4.5, 15.0)]),
            ],
            Self::Target => {
                &[Arc((12.0, 12.0), 8.0, 0.0, 360.0), Solid(&[(12.0, 10.0), (14.0, 12.0), (12.0, 14.0), (10.0, 12.0)])]
            }
            Self::Tick => &[Line(&[(5.0, 12.5), (10.0, 17.5), (19.0, 7.0)])],
            Self::Alert => &[
                Arc((12.0, 12.0), 9.5, 0.0, 360.0),
                Line(&[(12.0, 7.5), (12.0, 12.5)]),
                Line(&[(12.0, 16.2), (12.0, 16.4)]),
            ],
        }
    }
}
