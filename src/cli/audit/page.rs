//! The audit's report as one HTML page. It has its pictures inside it, and no script.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::report::{Report, in_full};
use crate::check::audit::{colour_of, place};

const STYLE: &str = include_str!("page.css");

/// `pictures` has a PNG file, or none, for each finding.
pub fn html(report: &Report, map: &[u8], pictures: &[Option<Vec<u8>>]) -> String {
    let level = escape(&report.arguments.level.to_string_lossy());
    let (verdict, coverage) = (report.verdict(), escape(&in_full(&report.coverage())));
    let class = if report.comparison.count_new() == 0 { "passed" } else { "failed" };
    let gone: String = report.gone().map(|sentence| format!("<p class=\"gone\">{}</p>\n", escape(&sentence))).collect();
    let map = image(map, "The level from above, with the walked ground in green and each finding's number");
    let findings: String =
        report.new_first().into_iter().map(|index| finding(report, index, &pictures[index])).collect();
    let key = if findings.is_empty() {
        ""
    } else {
        "<p>In each picture the player is blue, and so is the path of its feet. Walkable ground is green, with squares \
         of 1 m. Walls and roofs in front of the finding are cut away.</p>\n"
    };
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Audit of {level}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>Audit of {level}</h1>
<p><strong class="{class}">{verdict}.</strong> {coverage}</p>
{gone}{map}
{key}{findings}</body>
</html>
"#
    )
}

fn finding(report: &Report, index: usize, picture: &Option<Vec<u8>>) -> String {
    let (finding, number) = (&report.audit.findings[index], index + 1);
    let (kind, at, [red, green, blue]) = (finding.kind, place(finding.at, ", "), colour_of(finding.kind).to_array());
    let [detail, remedy] = [&finding.advice.detail, &finding.advice.remedy].map(|sentence| escape(&in_full(sentence)));
    let picture =
        picture.as_ref().map(|file| image(file, &format!("The place of finding {number}"))).unwrap_or_default();
    let accepted = report.comparison.accepted[index].as_ref().map(|entry| {
        format!("<p><strong class=\"passed\">Accepted</strong> on line {}. {}</p>\n", entry.line, escape(&entry.note))
    });
    let recording = report.files.recordings[index].as_ref().map(|path| {
        let path = path.to_string_lossy();
        let argument = shlex::try_quote(&path).unwrap_or_default();
        format!("<p>To watch it: <code>surefoot replay {}</code></p>\n", escape(&argument))
    });
    let [accepted, recording] = [accepted, recording].map(Option::unwrap_or_default);
    format!(
        r#"<section id="finding-{number}">
{picture}
<div>
<h2><span class="badge" style="background: rgb({red} {green} {blue})">{number}</span> {kind} at {at}</h2>
{accepted}<p>{detail}</p>
<p><strong>To mend it:</strong> {remedy}</p>
{recording}</div>
</section>
"#
    )
}

fn image(png: &[u8], description: &str) -> String {
    format!(r#"<img alt="{description}" src="data:image/png;base64,{}">"#, BASE64_STANDARD.encode(png))
}

/// Text for the inside of an element. None of it goes into an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
