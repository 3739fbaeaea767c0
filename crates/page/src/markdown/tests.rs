use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::render;
use crate::{Flags, Frame, Node, NodeId, Page};

#[derive(Debug, Clone)]
enum Html {
    Text(String),
    Element(&'static str, Vec<Html>),
}

const BLOCKS: &[(&str, &str)] = &[
    ("div", ""),
    ("p", "paragraph"),
    ("h2", "heading"),
    ("ul", "list"),
    ("ol", "list"),
    ("li", "listitem"),
    ("blockquote", "blockquote"),
    ("pre", ""),
    ("table", "table"),
    ("tr", "row"),
    ("td", "cell"),
];
const HREF: &str = "/a(b)?c=&copy;|`d`\\";

fn append(html: &Html, parent: Option<NodeId>, nodes: &mut Vec<Node>) {
    let id = nodes.len();
    nodes.push(Node { parent, ..Node::default() });
    match html {
        Html::Text(text) => nodes[id].name = text.into(),
        Html::Element(tag, children) => {
            nodes[id].tag = (*tag).into();
            if let Some((_, role)) = BLOCKS.iter().find(|(block, _)| block == tag) {
                (nodes[id].role, nodes[id].flags) = ((*role).into(), Flags::BLOCK);
            }
            nodes[id].attributes = ["href".into(), HREF.into()].into();
            children.iter().filter(|_| *tag != "br").for_each(|child| append(child, Some(id), nodes));
        }
    }
    nodes[id].end = nodes.len();
}

fn html() -> impl Strategy<Value = Html> {
    let text =
        r"(\*|_|`|```|\[|\]|\(|\)|<|>|!|#|-|---|\+|=|~|\||\\|:|&|amp;|<b>|\]:|1\.|2\)|1|a|é|\.| | |\n|    ){1,6}";
    let tags =
        ["div", "p", "h2", "ul", "ol", "li", "li", "blockquote", "pre", "a", "b", "i", "s", "code", "span", "br"];
    text.prop_map(Html::Text).prop_recursive(4, 40, 5, move |inner| {
        let cell = || inner.clone().prop_map(|content| Html::Element("td", vec![content]));
        let row = prop::collection::vec(cell(), 2).prop_map(|cells| Html::Element("tr", cells));
        prop_oneof![
            8 => (prop::sample::select(tags.to_vec()), prop::collection::vec(inner.clone(), 0..5))
                .prop_map(|(tag, children)| Html::Element(tag, children)),
            1 => prop::collection::vec(row, 2).prop_map(|rows| Html::Element("table", rows)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn page_text_stays_text(html in html()) {
        let mut nodes = Vec::new();
        append(&Html::Element("div", vec![html]), None, &mut nodes);
        let page = Page::new(nodes, vec![Frame { base: "https://site.test/".into(), ..Frame::default() }]);
        let markdown = render(&page, [0], &|_| false);
        let has = |tag: &str| page.ids().any(|id| page[id].tag == tag);
        let mut read = String::new();
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
            let is_from_the_page = match event {
                Event::Text(text) | Event::Code(text) => {
                    read.push_str(&text);
                    true
                }
                Event::Start(Tag::Link { dest_url, .. }) => &*dest_url == "https://site.test/a(b)?c=&copy;%7C%60d%60\\",
                Event::Start(Tag::Heading { .. }) => has("h2"),
                Event::Start(Tag::List(_)) => has("li"),
                Event::Start(Tag::BlockQuote(_)) => has("blockquote"),
                Event::Start(Tag::CodeBlock(_)) => has("pre"),
                Event::Start(Tag::Table(_)) => has("table"),
                Event::Start(Tag::Image { .. }) | Event::Html(_) | Event::InlineHtml(_) | Event::Rule => false,
                _ => true,
            };
            prop_assert!(is_from_the_page, "{markdown}");
        }
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(unspaced(&read), unspaced(&page.text(0)), "{}", markdown);
    }
}
