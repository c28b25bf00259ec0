//! Pages that need no other file and run no script.

use super::text::markup;
use crate::base::statistics::CoveragePoint;
use crate::base::words::percent;

const STYLE: &str = "
:root { color-scheme: light dark; --line: #8886; --accent: #2a7de1; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem; }
h2 { border-top: 1px solid var(--line); padding-top: 1rem; }
h3, figcaption { font-size: 1rem; font-weight: 600; margin: 1.5rem 0 .3rem; }
.scroll { overflow-x: auto; }
blockquote { margin: .4rem 0; padding-left: .8rem; border-left: 3px solid var(--line); }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top; padding: .2rem 1.2rem .2rem 0; border-bottom: 1px solid var(--line); }
td:last-child, h1, h2 { overflow-wrap: anywhere; }
figure { display: inline-block; margin: 0 1rem 0 0; width: min(100%, 26rem); }
svg text { font-size: 11px; fill: currentColor; text-anchor: middle; }
svg line { stroke: var(--line); }
svg .guide { stroke: currentColor; stroke-dasharray: 4 4; }
svg polyline { fill: none; stroke: var(--accent); stroke-width: 2; }
svg circle { fill: var(--accent); }
.bars { display: grid; grid-template-columns: fit-content(35%) 1fr auto; gap: .35rem .8rem; align-items: center; }
.bars > span { overflow-wrap: anywhere; font-variant-numeric: tabular-nums; }
.bars svg { width: 100%; height: 1.4rem; }
.bars rect { fill: var(--accent); opacity: .75; }
.bars line { stroke: currentColor; stroke-width: 1.5; }
meter { width: 6rem; margin-right: .5rem; }
.problem { border-left: 3px solid #d98a00; padding-left: .7rem; }
";

/// A table whose cells have been escaped already.
pub fn table_of_markup(
    header: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<String>>,
) -> String {
    let mut html = String::from("<div class=\"scroll\"><table><tr>");
    for heading in header {
        html += &format!("<th>{}</th>", markup(heading.as_ref()));
    }
    html += "</tr>\n";
    for cells in rows {
        html += &format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"));
    }
    html + "</table></div>\n"
}

/// An SVG plot from 0 to 1 on both axes, with tooltips. `guide` gives a dashed line's end heights.
pub fn plot(
    title: &str,
    [x_name, y_name]: [&str; 2],
    guide: Option<[f64; 2]>,
    points: &[(f64, f64, String)],
) -> String {
    let (x, y) = (
        |value: f64| 50.0 + 280.0 * value,
        |value: f64| 230.0 - 220.0 * value,
    );
    let line = |class: &str, [x1, y1, x2, y2]: [f64; 4]| {
        format!(
            r#"<line class="{class}" x1="{}" y1="{}" x2="{}" y2="{}"/>"#,
            x(x1),
            y(y1),
            x(x2),
            y(y2)
        )
    };
    let mut shapes = String::new();
    for tick in [0.0, 0.25, 0.5, 0.75, 1.0] {
        shapes += &(line("grid", [tick, 0.0, tick, 1.0]) + &line("grid", [0.0, tick, 1.0, tick]));
        shapes += &format!(
            r#"<text x="{}" y="246">{tick}</text><text x="34" y="{}">{tick}</text>"#,
            x(tick),
            y(tick) + 4.0
        );
    }
    shapes.extend(guide.map(|[from, to]| line("guide", [0.0, from, 1.0, to])));
    let path: Vec<_> = points
        .iter()
        .map(|point| format!("{:.1},{:.1}", x(point.0), y(point.1)))
        .collect();
    shapes += &format!(r#"<polyline points="{}"/>"#, path.join(" "));
    shapes.extend(points.iter().map(|(px, py, tip)| {
        format!(
            r#"<circle cx="{:.1}" cy="{:.1}" r="4"><title>{tip}</title></circle>"#,
            x(*px),
            y(*py)
        )
    }));
    shapes += &format!(
        r#"<text x="190" y="264">{x_name}</text><text transform="translate(11 120) rotate(-90)">{y_name}</text>"#
    );
    format!(
        "<figure><figcaption>{title}</figcaption><svg viewBox=\"0 0 340 270\" role=\"img\" aria-label=\"{title}\">{shapes}</svg></figure>\n"
    )
}

/// A share, and the range that it may lie in.
pub struct Bar {
    pub name: String,
    pub share: f64,
    pub range: Option<[f64; 2]>,
}

/// Bars from zero, each with its range as a whisker and its figures beside it.
pub fn bars(bars: &[Bar]) -> String {
    let end = |bar: &Bar| bar.range.map_or(bar.share, |[_, high]| high);
    let longest = bars.iter().map(end).fold(0.01, f64::max);
    let x = |share: f64| format!("{:.1}%", 99.0 * share / longest);
    let row = |bar: &Bar| {
        let mut shapes = format!(r#"<rect width="{}" height="100%"/>"#, x(bar.share));
        let mut figures = format!("<b>{}</b>", percent(bar.share));
        if let Some(range) = bar.range {
            let [low, high] = range.map(x);
            shapes += &format!(r#"<line x1="{low}" x2="{high}" y1="50%" y2="50%"/>"#);
            shapes.extend(
                [low, high].map(|x| format!(r#"<line x1="{x}" x2="{x}" y1="25%" y2="75%"/>"#)),
            );
            figures += &format!(" ({} to {})", percent(range[0]), percent(range[1]));
        }
        format!(
            "<span>{}</span><svg aria-hidden=\"true\">{shapes}</svg><span>{figures}</span>\n",
            markup(&bar.name)
        )
    };
    format!(
        "<div class=\"bars\">{}</div>\n",
        bars.iter().map(row).collect::<String>()
    )
}

/// Plots precision against coverage, with a guide at `target`.
pub fn coverage_plot(curve: &[CoveragePoint], target: Option<f64>) -> String {
    let point = |point: &CoveragePoint| {
        let tip = format!("down to p = {:.4}", point.probability);
        (point.coverage, point.precision, tip)
    };
    plot(
        "Precision against coverage",
        ["coverage, surest first", "precision"],
        target.map(|target| [target; 2]),
        &curve.iter().map(point).collect::<Vec<_>>(),
    )
}

/// A whole page around `body`, which is markup.
pub fn page(title: &str, body: &str) -> String {
    let title = markup(title);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{STYLE}</style>
<h1>{title}</h1>
{body}</html>
"#
    )
}
