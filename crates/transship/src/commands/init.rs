use std::fs::File;
use std::io::Write;

use serde_json::json;
use transship_model::file::{Migration, Url, toml_string};

use super::Result;
use crate::Exit;
use crate::arguments::Global;
use crate::error::Error;
use crate::output::{self, say};

pub fn init(global: &Global) -> Result<Exit> {
    let (mut text, mut variables) = (String::new(), Vec::new());
    let mut url = |given: &Option<String>, role: &str| -> Result<String> {
        let Some(given) = given else {
            variables.push(format!("{role}_URL"));
            return Ok(format!("${{{role}_URL}}"));
        };
        let role_name = format!("the {}", role.to_lowercase());
        Migration::plain(None, given)
            .target
            .url
            .resolve(&role_name, |_| None)
            .map_err(transship_engine::Error::from)?;
        let hidden = Url::without_password(given, &format!("{role}_PASSWORD"));
        variables.extend((hidden != *given).then(|| format!("{role}_PASSWORD")));
        Ok(hidden)
    };
    let (source, target) = (toml_string(&url(&global.from, "SOURCE")?), toml_string(&url(&global.to, "TARGET")?));
    for line in include_str!("init.toml").lines() {
        text += &(if line.contains("{source}") {
            line.replace("{source}", &source)
        } else {
            line.replace("{target}", &target)
        } + "\n");
    }
    let path = global.path();
    File::create_new(&path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|cause| Error::Unwritable { path: path.clone(), cause })?;
    if global.json {
        output::json(&json!({ "file": path.to_string_lossy(), "variables": variables }));
    } else if variables.is_empty() {
        say!("Wrote {}. Next: transship plan", path.display());
    } else {
        say!("Wrote {}. Set {} in the environment. Next: transship plan", path.display(), variables.join(" and "));
    }
    Ok(Exit::Done)
}
