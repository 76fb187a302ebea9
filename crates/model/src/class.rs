//! Which columns are sensitive and which are amounts, as far as their names tell.

use crate::Column;
use crate::file::Names;

/// What stands in for a sensitive value wherever one would be shown.
pub const MASK: &str = "***";

/// A phrase matches whole words, in a row.
const SENSITIVE: &str = "ssn, sin, nino, social security, national id, national insurance, passport, tax id, taxid, \
    tax no, tax number, drivers license, driver license, driving licence, card no, card num, card nbr, card number, \
    cardnumber, credit card, creditcard, cc no, cc num, cc number, pan, cvv, cvc, iban, bank account, bank acct, \
    routing number, password, passwd, pwd, pin, secret, api key, token, email, e mail, phone, telephone, tel, mobile, \
    fax, dob, birth, birthdate, birthday, salary";
const AMOUNTS: &str = "amount, amt, price, prc, cost, cst, total, tot, subtotal, balance, bal, fee, fees, charge, tax, \
    freight, frt, payment, paid, revenue, salary, wage, credit, debit, cents, premium, refund, usd, eur, gbp";
const MEASURES: &str = "id, key, no, number, code, cd, count, cnt, qty, quantity, percent, pct, rate, flag, flg";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Class {
    /// Its values are masked in every message, sample and report.
    pub is_sensitive: bool,
    /// It is money, so any difference in it is critical.
    pub is_amount: bool,
}

impl Class {
    pub fn guess(column: &Column) -> Self {
        let snake = Names::Snake.fold(&column.name);
        let words: Vec<_> =
            snake.split('_').map(|word| word.trim_end_matches(|it: char| it.is_ascii_digit())).collect();
        let name = format!(" {} ", words.join(" "));
        let has = |phrases: &str| phrases.split(", ").any(|phrase| name.contains(&format!(" {phrase} ")));
        let is_measure = MEASURES.split(", ").any(|word| words.last() == Some(&word));
        Self {
            is_sensitive: has(SENSITIVE),
            is_amount: column.ty.is_number() && (column.declared == "money" || has(AMOUNTS) && !is_measure),
        }
    }
}
