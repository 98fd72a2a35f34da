"""Words in the borrowed stop lists that can be what a text is about, and so are counted.

The Russian list, for one, would drop both war and peace. Model-written.
"""

TOPICAL_WORDS = {
    "de": "beispiel bekannt besser besten dank dasein ehrlich ende ernst gott gut gute guter gutes "
    "jahr jahre jahren leicht macht mann mensch menschen mittel morgen neue neuen ordnung recht "
    "rechte rechten rechter rechtes richtig sache schlecht schluss suche tag tage tagen tat teil "
    "uhr wahr wissen zeit",
    "es": "acuerdo buen buena buenas bueno buenos cuenta día días ejemplo empleo estado estados "
    "general horas lugar mal manera mejor momento nueva nuevas nuevo nuevos pais parte pasado peor "
    "poder saber sal tiempo trabaja trabajan trabajar trabajo uso valor verdad",
    "fr": "beau bon cher chers chère chères début dos droite effet essai état force gens mine mot "
    "naturel naturelle naturelles nouveau nouveaux parole passé personne personnes pièce pire "
    "retour sujet valeur voie",
    "it": "anni anno attesa bene brava bravo buono caso città citta comprare conclusione consiglio "
    "cortesia esempio forza futuro generale gente giorni giorno gruppo luogo male meglio mesi "
    "miliardi milioni mondo nome nuovi nuovo paese peccato peggio persone piedi posto "
    "registrazione rispetto scopo stati stato tempo titolo uomo vita",
    "pt": "ano anos apoio boa boas bom bons caminho conselho corrente custa dia direita dúvida "
    "estado exemplo falta forma grupo hora horas local lugar maioria mal meses mês nível noite "
    "nome nova novas novo novos número obra pessoas poder posição povo questão relação sistema "
    "tempo trabalhar trabalho valor verdade viagem área",
    "ru": "белый вечер взгляд вода война вопрос время времени глаз год года году голова голос "
    "город дверь дело день деньги дом дорога душа жена женщина жизнь жить земля имя книга комната "
    "конец лицо любить люди мать машина место минута мир мира москва народ новый нога ночь окно "
    "отец писать плечо правда процентов путь работа работать ребенок россия рука русский свет "
    "сила слово случай советский старый стол сторона страна товарищ улица утро хороший хорошо "
    "час человек",
}
