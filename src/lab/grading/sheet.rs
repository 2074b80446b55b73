//! A CSV file as spreadsheets save it, with its cells found by the names of their columns.

use super::person::is_number;

/// How many rows, such as a title, may stand above the header.
const MAX_ROWS_ABOVE: usize = 20;

/// A spreadsheet shows a number of more digits with an exponent, and saves it so.
const MAX_DIGITS: usize = 11;

#[derive(Clone)]
pub struct Sheet {
    delimiter: u8,
    above: Vec<Vec<String>>,
    pub header: Vec<String>,
    /// Each is as long as the header.
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn new(header: Vec<String>) -> Self {
        Self { delimiter: b',', above: Vec::new(), header, rows: Vec::new() }
    }

    /// Reads `text` with the delimiter that gives the widest header. `None` if no row is a header.
    pub fn parse(text: &str, is_header: &dyn Fn(&[String]) -> bool) -> Option<Self> {
        let with = |delimiter: u8| {
            let mut reader = csv::ReaderBuilder::new();
            let reader = reader.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
            let records = reader.into_records().map(|record| Some(record.ok()?.iter().map(String::from).collect()));
            let mut above: Vec<Vec<String>> = records.collect::<Option<_>>()?;
            let mut rows = above.split_off(above.iter().take(MAX_ROWS_ABOVE).position(|row| is_header(row))?);
            let width = rows.iter().map(Vec::len).max()?;
            rows.iter_mut().for_each(|row| row.resize(width, String::new()));
            // With this line, Excel ignores the mark that says UTF-8.
            above.retain(|row| !row.first().is_some_and(|cell| cell.starts_with("sep=")));
            Some(Self { delimiter, above, header: rows.remove(0), rows })
        };
        let named = |sheet: &Self| sheet.header.iter().filter(|name| !name.is_empty()).count();
        b"|\t;,".iter().copied().filter_map(with).max_by_key(named)
    }

    /// The file, which starts with the mark that Excel needs to read it as UTF-8.
    pub fn to_bytes(&self) -> csv::Result<Vec<u8>> {
        let mut bytes = Vec::from("\u{feff}");
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).flexible(true).from_writer(&mut bytes);
        for row in self.above.iter().chain([&self.header]).chain(&self.rows) {
            writer.write_record(row)?;
        }
        writer.flush()?;
        drop(writer);
        Ok(bytes)
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|its| its.trim().eq_ignore_ascii_case(name))
    }

    /// A cell's text, without the apostrophe that keeps it text. It is empty if there is no such column.
    pub fn get(&self, row: usize, column: &str) -> &str {
        let cell = self.column(column).map_or("", |column| self.rows[row][column].trim());
        cell.strip_prefix('\'').filter(|rest| is_formula(rest) || is_number(rest)).unwrap_or(cell).trim()
    }

    /// Sets a cell, such that a spreadsheet does not take it for a formula. A new column goes after all others.
    pub fn set(&mut self, row: usize, column: &str, text: &str) {
        let column = match self.column(column) {
            Some(column) => column,
            None if text.is_empty() => return,
            None => {
                self.header.push(column.to_owned());
                self.rows.iter_mut().for_each(|row| row.push(String::new()));
                self.header.len() - 1
            }
        };
        let text: String = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        self.rows[row][column] = if is_formula(&text) { format!("'{text}") } else { text };
    }

    /// Sets a cell to somebody's number, such that a spreadsheet keeps all of its digits.
    pub fn set_id(&mut self, row: usize, column: &str, id: &str) {
        let would_change = is_number(id) && (id.starts_with('0') || id.len() > MAX_DIGITS);
        self.set(row, column, &format!("{}{id}", if would_change { "'" } else { "" }));
    }

    /// Adds an empty row, and returns its index.
    pub fn add_row(&mut self) -> usize {
        self.rows.push(vec![String::new(); self.header.len()]);
        self.rows.len() - 1
    }

    /// Keeps the rows whose indices are not among `rows`.
    pub fn remove_rows(&mut self, rows: &[usize]) {
        let mut indices = 0..;
        self.rows.retain(|_| indices.next().is_some_and(|index| !rows.contains(&index)));
    }
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@'])
}
