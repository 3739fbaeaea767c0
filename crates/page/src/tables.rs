//! Which headers a table cell stands under.

use rustc_hash::FxHashMap;

use crate::{Node, NodeId, Page};

/// Browsers cap `colspan` here too.
const WIDEST_SPAN: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// For each cell: its table's place in `headers`, and its column.
    cells: FxHashMap<NodeId, (usize, usize)>,
    /// Each table's header text by column; stacked headers are joined.
    headers: Vec<Vec<String>>,
}

pub(crate) fn is_cell(node: &Node) -> bool {
    node.has_role(&["cell", "gridcell", "columnheader", "rowheader"])
}

fn is_table(node: &Node) -> bool {
    node.tag == "table" || node.has_role(&["table", "grid", "treegrid"])
}

impl Page {
    /// A table's own rows, without those of tables inside it.
    pub fn rows(&self, table: NodeId) -> Vec<NodeId> {
        self.outermost(table, |node| node.role == "row", is_table)
    }

    pub fn cells(&self, row: NodeId) -> Vec<NodeId> {
        self.outermost(row, is_cell, is_table)
    }

    pub fn is_header_row(&self, row: NodeId) -> bool {
        let in_head = self[row].parent.is_some_and(|parent| self[parent].tag == "thead");
        let mut worded = self.subtree(row).filter(|&id| is_cell(&self[id]) && self.text_count(id) > 0).peekable();
        in_head || (worded.peek().is_some() && worded.all(|cell| self[cell].role == "columnheader"))
    }

    /// The column of a cell, counting spans.
    pub fn column(&self, cell: NodeId) -> Option<usize> {
        self.tables().cells.get(&cell).map(|&(_, column)| column)
    }

    /// The header over the cell that holds a node.
    pub fn column_header(&self, id: NodeId) -> Option<&str> {
        let tables = self.tables();
        let &(table, column) = tables.cells.get(&self.closest(id, is_cell)?)?;
        tables.headers[table].get(column).map(String::as_str).filter(|header| !header.is_empty())
    }

    /// The cell that names the row of a node: its row header, or else its first cell with text.
    pub fn row_header(&self, id: NodeId) -> Option<NodeId> {
        let cells = self.cells(self.closest(id, |node| node.role == "row")?);
        let declared = cells.iter().find(|&&cell| self[cell].role == "rowheader");
        declared.or(cells.iter().find(|&&cell| self.text_count(cell) > 0)).copied()
    }

    /// The descendants that `fit`, without looking inside them or inside any that `stop`.
    fn outermost(&self, root: NodeId, fits: impl Fn(&Node) -> bool, stops: impl Fn(&Node) -> bool) -> Vec<NodeId> {
        let (mut found, mut id) = (Vec::new(), root + 1);
        while id < self[root].end {
            let fit = fits(&self[id]);
            found.extend(fit.then_some(id));
            id = if fit || stops(&self[id]) { self[id].end } else { id + 1 };
        }
        found
    }

    fn tables(&self) -> &Tables {
        self.tables.get_or_init(|| {
            let mut tables = Tables::default();
            self.ids().filter(|&id| is_table(&self[id])).for_each(|table| self.lay_out(table, &mut tables));
            tables
        })
    }

    fn lay_out(&self, table: NodeId, tables: &mut Tables) {
        let span = |cell: NodeId, name: &str| {
            self[cell].attribute(name).and_then(|n| n.parse::<usize>().ok()).unwrap_or(1).max(1)
        };
        let mut headers: Vec<String> = Vec::new();
        let mut taken_until: Vec<usize> = Vec::new();
        let mut in_head = true;
        for (index, row) in self.rows(table).into_iter().enumerate() {
            in_head = in_head && self.is_header_row(row);
            let mut column = 0;
            for cell in self.cells(row) {
                while taken_until.get(column).is_some_and(|&until| until > index) {
                    column += 1;
                }
                let columns = column..column + span(cell, "colspan").min(WIDEST_SPAN);
                taken_until.resize(taken_until.len().max(columns.end), 0);
                taken_until[columns.clone()].fill(index.saturating_add(span(cell, "rowspan")));
                tables.cells.insert(cell, (tables.headers.len(), column));
                // A header across the whole table titles the rows below it, and names no column.
                let is_banner = index > 0 && column == 0 && columns.len() > 1 && columns.len() >= headers.len();
                if in_head && !is_banner {
                    let text = self.text_of(self.subtree(cell), 200);
                    headers.resize(headers.len().max(columns.end), String::new());
                    for header in &mut headers[columns.clone()] {
                        *header = format!("{header} {text}").trim().to_owned();
                    }
                }
                column = columns.end;
            }
        }
        tables.headers.push(headers);
    }
}
