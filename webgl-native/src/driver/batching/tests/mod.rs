mod errors;
mod steady;
