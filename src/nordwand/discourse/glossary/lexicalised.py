"""German compounds that are words of their own, so that an entry for their head leaves them alone.

A Krankenhaus can be taken up as das Haus, which is why the splitter cuts it, but it is no maison.
Compounds that are opaque, such as Hochzeit, are not split in the first place.
"""

from nordwand.discourse.glossary.words import key_of

_WORDS = """
    Alleingang Ansprechpartner Antragsteller Arbeitskraft Arbeitsplatz Arbeitsweise Arzneimittel
    Atemzug Ausdrucksweise Autobahn Badewanne Bahnsteig Baumwolle Baustein Baustelle Bauwerk
    Bergmann Bestandsaufnahme Bildschirm Blickwinkel Blödsinn Brennstoff Briefmarke Briefwechsel
    Bruchteil Buchhalter Buchhaltung Buchhandlung Bundesland Bürgermeister Dienstleistung Dummkopf
    Eheleute Eidgenossenschaft Eisenbahn Elfenbein Elternteil Erdöl Erdreich Erscheinungsbild
    Fachkraft Fachleute Fachmann Fahrgast Fahrplan Fahrstuhl Fernbedienung Feuerwehr Fingerhut
    Flughafen Flugplatz Forstwirtschaft Fragebogen Frühjahr Führerschein Führungskraft Gartenbau
    Gastfreundschaft Gasthaus Gasthof Gebärmutter Gedankengut Gegenleistung Gegenspieler Gegenteil
    Geschäftsführer Geschäftsstelle Gesichtspunkt Gewächshaus Gewährleistung Gleichgewicht
    Glückwunsch Glühbirne Gottesdienst Grundgesetz Grundriss Grundstück Halbjahr Halsband
    Haltestelle Handbuch Handgelenk Handschrift Handtuch Hauptmann Hauptsache Hauptstadt Hausmeister
    Heilmittel Hilfsmittel Himmelfahrt Hochhaus Hochrechnung Hochschule Hochwasser Höhepunkt Hubraum
    Impfstoff Jahrbuch Jahrestag Jahreszeit Kaufleute Kaufmann Kindergarten Kofferraum Kohlenstoff
    Kopftuch Kraftstoff Kraftwerk Krankenhaus Krankenschwester Krankenwagen Kreislauf Kreisverkehr
    Kreuzfahrt Kreuzzug Kugelschreiber Kühlschrank Kunststoff Landkreis Landsleute Landwirt
    Landwirtschaft Lastwagen Laufbahn Lautsprecher Lebenslauf Lebensmittel Lehrbuch Lehrgang
    Lehrkraft Lehrstuhl Leinwand Leitbild Leitfaden Leuchtturm Lieferwagen Luftfahrt Massstab
    Mehrzahl Mittelpunkt Nahrungsmittel Netzwerk Niedergang Notfall Notwehr Pfannkuchen Preisträger
    Querschnitt Ratschlag Raumfahrt Rechnungswesen Rechtsmittel Regelwerk Regenbogen Regenschirm
    Reichweite Richtlinie Rosenkranz Rückseite Ruhestand Saatgut Sackgasse Sauerstoff Schadstoff
    Schaufenster Schauplatz Schauspieler Scheinwerfer Schiedsrichter Schildkröte Schlachthof
    Schnittstelle Schreibtisch Schriftzug Schwerpunkt Schwimmbad Selbstmord Sinnbild Sonnenschein
    Spielbank Spielraum Sprachrohr Sprengstoff Sprichwort Stadtteil Standpunkt Staubsauger Steckdose
    Steinbruch Stellenwert Sternwarte Stichprobe Stichtag Stichwort Stickstoff Stillstand Stockwerk
    Stoffwechsel Straftat Studiengang Stützpunkt Tagebuch Tagesordnung Tankstelle Taschentuch
    Tatsache Tierarzt Todesfall Tragweite Treibhaus Treibstoff Trinkgeld Uhrzeit Vaterland Vielzahl
    Völkermord Waffenstillstand Wahnsinn Wasserstoff Weinberg Werdegang Werkstatt Wettkampf
    Wirtshaus Wohlstand Wohnwagen Wörterbuch Wortlaut Wortschatz Zahnarzt Zeitalter Zeitpunkt
    Zeitraum Zeitschrift Zimmermann Zwischenfall
"""
_KEYS = frozenset(map(key_of, _WORDS.split()))


def is_lexicalised(key: str) -> bool:
    return key in _KEYS
