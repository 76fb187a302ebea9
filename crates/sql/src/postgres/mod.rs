mod checksum;
mod ddl;
mod expression;
mod publish;
mod syntax;
mod types;

#[derive(Clone, Copy, Debug)]
pub struct Postgres;
