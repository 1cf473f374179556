//! Work that a page asks for, as plain values that can cross to a worker and back.

mod answered;
mod job;
pub mod kept;
mod section;
mod simulation;
mod sweep;

pub use answered::{Answered, Simulated, Threads};
pub(crate) use job::jobs;
pub use job::{Handler, Job, LongJob, OnProgress, Reply, Request, Respond, decode};
pub(crate) use section::sections;
pub use section::{
    Opening, Placement, SIMULATION_SECTION, Section, SectionWriter, join_sections, section_tables,
    write_section,
};
pub use simulation::{Extent, Portion, Progress, Results, Simulation, Stream};
pub use sweep::{PointRequest, point_request, study_here};
