"""Model-written paragraphs, each with the older encodings in which its language was saved."""

PARAGRAPHS = {
    ("cp1252",): [
        "It’s the “old” mill – tickets cost £5. We’d never seen the café so full. "
        "The miller’s daughter sang — and nobody left before midnight.",
        "El niño pequeño está jugando en el jardín. ¿Cuándo volverá su tía de la montaña? "
        "Mañana habrá música y también una función de títeres en la plaza.",
        "A população não gostou da decisão. Amanhã haverá uma reunião na câmara. "
        "As crianças já estão à espera do verão para irem à praia com os avós.",
        "Båten ligger förtöjd vid ön. På kvällen äter vi färsk fisk och nybakat bröd. "
        "Många gäster stannar över natten när vädret är dåligt.",
        "La città è più bella di sera. Perché non andiamo al caffè lunedì? "
        "Così potrò raccontarti com’è andata all’università.",
    ],
    ("cp1252", "cp850", "mac_roman"): [
        "Le boulanger a fermé très tôt cet été. Les élèves déçus sont allés à la crêperie. "
        "Derrière le château, la forêt était déjà pleine de mûres et de châtaignes.",
        "Die Brücke über den Fluss ist für Fußgänger geöffnet. Größere Wagen müssen außen "
        "herum fahren. Später möchte die Behörde auch die Straße zur Mühle erneuern.",
    ],
    ("cp1250", "iso8859_2", "cp852"): [
        "Včera večer přijel do města starý přítel. Vyprávěl nám o své dlouhé cestě přes hory. "
        "Děti ho poslouchaly až do půlnoci a žádné z nich nechtělo jít spát.",
        "Wczoraj wieczorem padał gęsty śnieg. Dzieci ulepiły bałwana przed szkołą. "
        "Sąsiedzi mówią, że zima będzie długa i że trzeba kupić więcej węgla.",
        "A híd felújítása ősszel kezdődik. A gyűlésen sokan kérdezték, mennyibe kerül. "
        "Az önkormányzat szerint jövő nyárra minden elkészül.",
    ],
    ("cp1257", "iso8859_13"): [
        "Vakar žvejai grįžo į uostą labai vėlai. Jų tinkluose buvo daug šviežių žuvų. "
        "Rytoj turguje žmonės galės jų nusipirkti už mažą kainą.",
        "Šodien pilsētā ir ļoti skaists laiks. Bērni spēlējas parkā pie vecās baznīcas. "
        "Vakarā mēs iesim uz jūru skatīties saulrietu.",
    ],
    ("cp1254", "cp857"): [
        "Yaşlı balıkçı sabah erkenden denize açıldı. Öğleye doğru ağları doluydu. "
        "Akşam köyün çocukları kıyıda onun dönüşünü bekliyordu."
    ],
    ("cp1251", "koi8_r", "cp866", "iso8859_5", "mac_cyrillic"): [
        "Старый мост закрыли на ремонт. Жители ездят на работу через соседнюю деревню. "
        "Весной обещают открыть новую дорогу и пустить по ней автобус."
    ],
    ("cp1251", "koi8_u"): [
        "Учора ввечері пішов сильний дощ. Діти залишилися вдома і читали цікаві книжки. "
        "Їхня бабуся пекла пиріжки з вишнями та співала пісень."
    ],
    ("cp1253", "iso8859_7", "cp737"): [
        "Το πλοίο έφυγε νωρίς το πρωί. Οι ταξιδιώτες κοιτούσαν τη θάλασσα από το κατάστρωμα. "
        "Το βράδυ έφτασαν στο νησί και βρήκαν ένα μικρό ξενοδοχείο."
    ],
    ("cp1255",): [
        "הילדים הלכו הבוקר לבית הספר. בדרך הם ראו חתול קטן על הגדר. "
        "אחרי הלימודים הם חזרו והביאו לו קערה של חלב."
    ],
    ("cp1256", "iso8859_6"): [
        "ذهب الأطفال إلى المدرسة في الصباح. في الطريق شاهدوا قطة صغيرة على السور. "
        "بعد الدرس عادوا وأحضروا لها بعض الحليب."
    ],
    ("cp874",): [
        "เช้านี้เด็กๆ เดินไปโรงเรียนด้วยกัน. ระหว่างทางพวกเขาเห็นแมวตัวเล็กอยู่บนรั้ว. หลังเลิกเรียนจึงนำนมมาให้มันกิน."
    ],
    ("cp932", "euc_jp", "iso2022_jp"): [
        "今朝は雨が降っていました。子どもたちは傘をさして学校へ行きました。午後には晴れて、公園で遊ぶことができました。"
    ],
    ("gbk",): [
        "今天早上下了一场大雨。孩子们打着伞去学校上课。下午天气转晴，大家都到公园里去玩了。"
    ],
    ("big5",): [
        "今天早上下了一場大雨。孩子們打著傘去學校上課。下午天氣轉晴，大家都到公園裡去玩了。"
    ],
    ("cp949",): [
        "오늘 아침에는 비가 많이 내렸다. 아이들은 우산을 쓰고 학교에 갔다. "
        "오후에는 날씨가 개어서 공원에서 놀았다."
    ],
}
