//! The page's files, built into the program. Each has its own route, so no path is ever looked up.

use axum::{Router, http::header, routing::get};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "js/address.js",
    "js/answers.js",
    "js/api.js",
    "js/app.js",
    "js/archive.js",
    "js/board.js",
    "js/carrier.js",
    "js/dom.js",
    "js/edits.js",
    "js/errors.js",
    "js/export.js",
    "js/history.js",
    "js/i18n.js",
    "js/input.js",
    "js/library.js",
    "js/link.js",
    "js/main.js",
    "js/moves.js",
    "js/open.js",
    "js/opinions.js",
    "js/panels/audit.js",
    "js/panels/defend.js",
    "js/panels/judgement.js",
    "js/panels/opening.js",
    "js/panels/parts.js",
    "js/panels/play.js",
    "js/panels/practise.js",
    "js/panels/proof.js",
    "js/panels/review.js",
    "js/panels/setup.js",
    "js/panels/solve.js",
    "js/panels/timeline.js",
    "js/panels/worths.js",
    "js/played.js",
    "js/points.js",
    "js/practice/books.js",
    "js/practice/next.js",
    "js/practice/progress.js",
    "js/practice/samples.js",
    "js/practice/session.js",
    "js/practice/words.js",
    "js/preferences.js",
    "js/recent.js",
    "js/search.js",
    "js/sitting.js",
    "js/store.js",
    "js/study.js",
    "js/tabs.js",
    "js/text/en.js",
    "js/text/zh.js",
    "js/toast.js",
    "js/too-old.js",
    "js/view.js",
    "js/welcome.js",
    "style/base.css",
    "style/board.css",
    "style/judgement.css",
    "style/layout.css",
    "style/moves.css",
    "style/panels.css",
    "style/play.css",
    "style/practice.css",
];

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(name, text)| {
        let kind = match name.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        };
        let path = format!("/{}", name.trim_end_matches("index.html"));
        router.route(&path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    })
}
