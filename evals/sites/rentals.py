"""Flask-Admin over a bicycle rental's records."""

import sys

import peewee
from flask import Flask
from flask_admin import Admin
from flask_admin.contrib.peewee import ModelView

db = peewee.SqliteDatabase("rentals.db")


class Bike(peewee.Model):
    name = peewee.CharField()
    frame_size = peewee.IntegerField()
    daily_rate = peewee.FloatField()
    depot = peewee.CharField()
    electric = peewee.BooleanField(default=False)
    remarks = peewee.TextField(null=True)

    class Meta:
        database = db


class Rider(peewee.Model):
    given_name = peewee.CharField()
    family_name = peewee.CharField()
    email = peewee.CharField()
    mobile = peewee.CharField(null=True)
    town = peewee.CharField(null=True)
    blocked = peewee.BooleanField(default=False)

    class Meta:
        database = db


class View(ModelView):
    can_export = can_view_details = can_set_page_size = True


class BikeView(View):
    column_searchable_list = ["name"]
    column_filters = ["depot"]


db.create_tables([Bike, Rider])
bikes = [("Swift", 54, 18.5, "Harbour"), ("Swift Plus", 56, 24, "Station"), ("Cargo Max", 50, 39, "Market"), ("Pebble", 42, 11, "Park")]
Bike.insert_many(bikes, [Bike.name, Bike.frame_size, Bike.daily_rate, Bike.depot]).execute()
riders = [("Ilse", "Brandt", "ilse@example.invalid", "Bonn"), ("Teo", "Rossi", "teo@example.invalid", "Turin"), ("Amy", "Chu", "amy@example.invalid", "Perth")]
Rider.insert_many(riders, [Rider.given_name, Rider.family_name, Rider.email, Rider.town]).execute()
app = Flask(__name__)
app.secret_key = "for evaluation only"
Admin(app, name="Rentals").add_views(BikeView(Bike), View(Rider))
app.run("127.0.0.1", int(sys.argv[1]))
