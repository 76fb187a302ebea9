//! CSV. An empty field is NULL and `""` is the empty string, both ways.

mod date;
mod infer;
mod layout;
mod records;
mod sheet;
mod spelling;
mod write;

use std::borrow::Cow;

use transship_model::{Capacity, Type, Value, value};
pub(super) use write::Writer;

use self::infer::Evidence;
use self::sheet::Sheet;
use self::spelling::Spelling;
use super::image::Purpose;
use super::import::Import;
use super::options::{Header, Options, positions};
use super::problem::{Place, Problem, Result};

/// Returns warnings.
pub(super) fn import(import: &Import) -> Result<Vec<String>> {
    let is_ours = import.known.is_some() || import.purpose == Purpose::Check;
    let options =
        Options { header: import.options.header.or(is_ours.then_some(Header::Line(1))), ..import.options.clone() };
    let (sheet, mut warnings) = (Sheet::open(import.path, &options, is_ours || options.keeps_empty_rows)?, Vec::new());
    let names = sheet.names();
    let remembered = |name: &&str| import.known.and_then(|it| it.column(name)).map_or(Type::TEXT, |it| it.ty.clone());
    let (spellings, types): (Vec<_>, Vec<_>) = match is_ours {
        true => names.iter().map(|name| (None, remembered(name))).unzip(),
        false => infer(import, &sheet, &mut warnings)?.into_iter().unzip(),
    };
    let (mut rows, mut scratch) = (import.create(&names, &types)?, Vec::new());
    let passed_over = sheet.each_row(|row| {
        let place = Place::Line(row.line);
        for (at, field) in sheet.values(row).enumerate() {
            let Some(field) = field else {
                rows.set(at, Value::Null)?;
                continue;
            };
            let respelled = spellings[at].and_then(|spelling| spelling.read(field.text, options.years));
            let text = respelled.map_or(Cow::Borrowed(field.text), |reading| reading.text);
            match parse(text.as_bytes(), &types[at], &mut scratch) {
                Some(value) => rows.set(at, value)?,
                None if import.purpose == Purpose::Copy => {
                    let reason = "is not of the column's type";
                    return Err(Problem::Misfit { column: names[at].into(), place, reason });
                }
                // In quotes, so that nothing later takes 05 for the 5 that was written.
                None => rows.set(at, Value::Text(format!("\"{text}\"").as_bytes()))?,
            }
        }
        rows.add(place)
    })?;
    let (name, header) = (import.name, sheet.layout.header.line);
    warnings
        .extend(sheet.layout.title.map(|_| format!("{name}: what is above line {header} is passed over as a title")));
    warnings.extend((passed_over > 0).then(|| {
        format!("{name}: empty rows are passed over: {passed_over}; ?empty=keep reads them as rows of NULLs")
    }));
    Ok(warnings)
}

/// Reads the file once for each column's spelling and type.
fn infer(import: &Import, sheet: &Sheet, warnings: &mut Vec<String>) -> Result<Vec<(Option<Spelling>, Type)>> {
    let (layout, names) = (&sheet.layout, sheet.names());
    let texts = positions("text", &import.options.texts, &import.name.name, &names)?;
    let begin = |(at, _): &(usize, String)| Evidence::new(import.options, layout.separator, layout.header.field(*at));
    let mut evidence: Vec<_> = sheet.columns.iter().map(begin).collect();
    sheet.each_row(|row| {
        let values = evidence.iter_mut().zip(sheet.values(row));
        values.for_each(|(evidence, field)| field.into_iter().for_each(|field| evidence.observe(field, row.line)));
        Ok(())
    })?;
    let conclude = |(at, evidence): (usize, &Evidence)| {
        let column = format!("{}.{}", import.name, names[at]);
        let typed = if texts.contains(&at) { None } else { evidence.conclude(&column, warnings)? };
        Ok(typed.map_or((None, Type::TEXT), |(spelling, ty)| (Some(spelling), ty)))
    };
    evidence.iter().enumerate().map(conclude).collect()
}

/// Reads a field as [`Writer`] writes it, if it is exactly a value of the type.
pub(super) fn parse<'a>(text: &'a [u8], ty: &Type, scratch: &'a mut Vec<u8>) -> Option<Value<'a>> {
    match (text, ty) {
        (_, Type::Text { .. }) => Some(Value::Text(text)),
        (_, Type::Bytes { .. }) => {
            *scratch = hex::decode(text.strip_prefix(b"\\x")?).ok()?;
            Some(Value::Blob(scratch))
        }
        ([b'0', b'0'..=b'9', ..], _) if ty.is_number() => None,
        _ => value::parse(text, ty, scratch).filter(|value| Capacity::FULL.check(*value, ty).is_ok()),
    }
}
