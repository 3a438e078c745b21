//! Reading the axes of `[sweep]` and `--over`.

use super::Groups;
use super::setup::Setting;
use cutcard_input::{Axis, Result, cells};

/// Each axis with what it sets. The first `from_file` are the file's, and a later one for the same key
/// replaces that.
pub(super) fn read_axes(
    all: Vec<Axis>,
    from_file: usize,
    groups: &Groups,
) -> Result<(Vec<Axis>, Vec<Setting>)> {
    let (mut axes, mut settings): (Vec<Axis>, Vec<Setting>) = Default::default();
    let mut replaceable = vec![true; from_file];
    for (index, axis) in all.into_iter().enumerate() {
        let setting = Setting::of(&axis, groups)?;
        match settings.iter().position(|own| *own == setting) {
            Some(place) if index >= from_file && replaceable.get_mut(place).is_some_and(std::mem::take) => {
                axes[place] = axis
            }
            Some(_) => return Err(axis.swept_twice()),
            None => {
                axes.push(axis);
                settings.push(setting);
            }
        }
    }
    let sets_turns = settings.iter().any(|setting| matches!(setting, Setting::Turns | Setting::Going));
    if let Some(draws) = settings.iter().position(|&setting| setting == Setting::Draws).filter(|_| sets_turns)
    {
        return Err(axes[draws].values[0]
            .key_error("`turns` and `going` already set the draws")
            .remedy("sweep `turns` in place of `draws`"));
    }
    drop(cells(&axes)?);
    Ok((axes, settings))
}
