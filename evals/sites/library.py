"""sqlite-web over a small lending library."""

import sqlite3
import sys

from sqlite_web.sqlite_web import main

with sqlite3.connect("library.db") as db:
    db.executescript("""
        create table authors (id integer primary key, name text not null, country text, born integer);
        create table books (id integer primary key, title text not null, author_id integer references authors, pages integer, isbn text);
        create table loans (id integer primary key, book_id integer references books, borrower text, due date);
        create index books_by_title on books (title);
        insert into authors values (1, 'Jane Austen', 'England', 1775), (2, 'Natsume Soseki', 'Japan', 1867),
            (3, 'Victor Hugo', 'France', 1802), (4, 'Mark Twain', 'United States', 1835), (5, 'Leo Tolstoy', 'Russia', 1828);
        insert into books values (1, 'Emma', 1, 474, '111-1'), (2, 'Persuasion', 1, 249, '111-2'), (3, 'Kokoro', 2, 248, '222-1'),
            (4, 'Ninety-Three', 3, 392, '333-1'), (5, 'Roughing It', 4, 608, '444-1'), (6, 'War and Peace', 5, 1225, '555-1');
        insert into loans values (1, 3, 'Priya', '2025-04-02'), (2, 6, 'Tomas', '2025-04-19');
    """)
sys.argv = ["sqlite_web", "--no-browser", "--host", "127.0.0.1", "--port", sys.argv[1], "library.db"]
main()
