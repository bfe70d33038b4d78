//! The examples, and the code in the porting guide.

mod names;
mod porting;
mod run;
mod wrong;
