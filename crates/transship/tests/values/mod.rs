//! Every value arrives exactly or is refused, as the engines' own clients see it.

mod inserts;
mod random;
mod unusual;
