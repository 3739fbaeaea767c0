//! Tables of data. One that only lays a page out is written as the blocks in it.

use super::Renderer;
use super::inline::Line;
use crate::{NodeId, Page};

const MOST_COLUMNS: usize = 100;

pub(super) struct Table {
    pub(super) caption: Vec<String>,
    pub(super) rows: Vec<String>,
}

/// None when a Markdown table cannot hold what is in it.
pub(super) fn lines(page: &Page, table: NodeId, skips: &dyn Fn(NodeId) -> bool) -> Option<Table> {
    let holds_blocks = |id: NodeId| {
        let is_listing = page[id].tag == "pre" && page.subtree(id).any(|text| page[text].name.trim().contains('\n'));
        is_listing || page[id].tag == "table" || page[id].has_role(&["heading", "table", "grid"])
    };
    if page[table].role == "none" || page.subtree(table).skip(1).any(holds_blocks) {
        return None;
    }
    let caption = page.children(table).find(|&child| page[child].tag == "caption");
    let rows: Vec<(NodeId, Vec<NodeId>)> = page.rows(table).into_iter().map(|row| (row, page.cells(row))).collect();
    let cells = || rows.iter().flat_map(|(_, cells)| cells.iter().copied());
    let width = cells().filter_map(|cell| page.column(cell)).max()? + 1;
    let has_header = page.is_header_row(rows.first()?.0);
    let holds_all = cells().chain(caption).map(|id| page.text_count(id)).sum::<usize>() == page.text_count(table);
    if !holds_all || width > MOST_COLUMNS || (!has_header && (width < 2 || rows.len() < 2)) {
        return None;
    }
    let inline =
        |id: NodeId| Renderer { page, skips, line: Line::default(), writer: None, heading: None }.run(page.subtree(id));
    let joined = |texts: &[String]| format!("| {} |", texts.join(" | "));
    let write = |cells: &[NodeId]| {
        let mut texts = vec![String::new(); width];
        for &cell in cells {
            texts[page.column(cell).unwrap_or(0)] = inline(cell).into_cell();
        }
        joined(&texts)
    };
    let (head, body) = rows.split_at(usize::from(has_header));
    let mut lines = vec![write(head.first().map_or(&[], |(_, cells)| cells)), joined(&vec!["---".to_owned(); width])];
    lines.extend(body.iter().filter(|(row, _)| !skips(*row)).map(|(_, cells)| write(cells)));
    Some(Table { caption: caption.map(|caption| inline(caption).take_paragraph()).unwrap_or_default(), rows: lines })
}
