#import "_paper.typ": *
#show: paper.with(
  title: "Schreiber, Sänger und Fälscher im Hafen von Skarrow",
  author: "Almut Grünewald",
  journal: "Zeitschrift für Küstengeschichte 64 (2017)",
  first-page: 77,
  style: "deutsche-sprache",
  lang: "de",
  abstract: [Die niederdeutschen Wörter der älteren Verse stammen weder aus der Schule noch von einem Fälscher.],
)

= Der Stand des Streits

Seit der Untersuchung der Tinten @eskildsen2013 gilt ein großer Teil der Verse von Skarrow als
Fälschung, und #by(<fairweather2015>) hat den Fälscher überzeugend benannt. Von den übrigen
sechsundfünfzig stehen neunzehn in einem Schulheft @dunmore2011. Es bleiben siebenunddreißig Verse,
über die bisher niemand gesondert gesprochen hat.

= Die fremden Wörter

In diesen Versen finden sich vierzehn niederdeutsche Wörter. Der Handel mit Bremen war lebhaft
@reimers1954[88], und solche Wörter sind in Hafenakten nicht selten @lubke1987. Die Schreiber
von Skarrow gebrauchen sie in ihren Einträgen jedoch nie @marchbank1931. Auch die Schule lehrte
kein Deutsch @nyberg1998.

Man könnte an mitgebrachte Federproben denken. Tatsächlich kennt #by(<vonarnau1971>) acht unserer
Verse aus Bremer Kontoren, und zwar mit denselben Fehlern. Nach dem Verfahren von
#by(<prewitt1993>) sind es Fehler des Auges. Ein Bremer Lehrling, wie ihn die Zollordnung vorsah
@reimers1954[131], würde alles erklären.

= Ergebnis

Die Deutung von #by(<brandvold2007>) bewährt sich also auch dort, wo das Schulheft schweigt. Ob für
die Sänger von #by(<adeyemi2004>) noch Raum bleibt, hängt an den letzten neunundzwanzig Versen.
Ihre Hände sollten nach den Regeln von #by(<szabo1990>) neu bestimmt werden, denn auch Lehnwörter
wandern mit den Schreibern @lubke1987[30].
