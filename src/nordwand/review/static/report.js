"use strict";

new ReviewView(byId("view")).show(JSON.parse(byId("data").textContent));
