mod costs;
mod erasing;
mod format;
mod long_games;
mod neighbours;
mod reviews;
mod rig;
