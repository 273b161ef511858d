//! The parts that several views are made of.

mod adjustment;
mod board_panel;
mod coach;
mod columns;
mod dialog;
mod field;
pub(super) mod invite;
mod knocks;
mod menu;
mod picker;
mod selection;
mod setting;

pub(super) use board_panel::{BoardPanel, cut_coach_area, cut_side_area};
pub(super) use coach::{CoachSettings, Subject, draw_explanation};
pub(super) use dialog::{Action, Dialog, DialogResult, Prompt};
pub(super) use field::Field;
pub(super) use menu::{Item, Menu, add_group};
pub(super) use picker::Picked;
pub(super) use setting::{CLOCKS, Direction, FormInput, SettingLine, Value, draw_settings};
