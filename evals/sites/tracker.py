"""Roundup's classic issue tracker with a few issues. Every request is the administrator's."""

import sys
from wsgiref.simple_server import make_server

from roundup import configuration, init, instance, password
from roundup.cgi.wsgi_handler import RequestDispatcher

port, packages = sys.argv[1:]
settings = {"tracker_web": f"http://127.0.0.1:{port}/", "rdbms_backend": "sqlite", "mail_domain": "example.invalid", "mail_host": "127.0.0.1", "mail_debug": "mail.log"}
init.install("tracker", f"{packages}/share/roundup/templates/classic", settings=settings)
tracker = instance.open("tracker")
tracker.init(password.Password("unused", config=configuration.CoreConfig()))
db = tracker.open("admin")
for login, name in [("mira", "Mira Novak"), ("owen", "Owen Price"), ("lucia", "Lucia Ferro")]:
    db.user.create(username=login, realname=name, address=f"{login}@example.invalid", roles="User")
for title, priority, status, owner in [
    ("Printer jams on page two", "bug", "in-progress", "mira"),
    ("Backups are not encrypted", "critical", "unread", "owen"),
    ("Offer a dark theme", "wish", "deferred", "lucia"),
    ("Search ignores accents", "bug", "testing", "owen"),
]:
    db.issue.create(title=title, priority=priority, status=status, assignedto=owner)
db.commit()
db.close()
dispatch = RequestDispatcher("tracker")
make_server("127.0.0.1", int(port), lambda environ, start: dispatch({**environ, "REMOTE_USER": "admin"}, start)).serve_forever()
