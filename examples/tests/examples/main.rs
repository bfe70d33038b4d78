//! The examples, and the code in the porting guide.

mod porting;
mod run;
