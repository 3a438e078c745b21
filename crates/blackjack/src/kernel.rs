//! Choosing what plays the shoes.

use cutcard_input::{Error, Result};
use cutcard_sim::Kernel;

/// The kernel that will run for this choice.
pub fn resolve_kernel(kernel: Kernel) -> Result<Kernel> {
    kernel.on_this_processor().ok_or_else(|| {
        let names: Vec<&str> = Kernel::available().map(Kernel::name).collect();
        Error::input(format!("this processor cannot run the {} kernel", kernel.name()))
            .remedy(format!("use `--kernel auto`, or one of {}", names.join(", ")))
    })
}
