package synth

import (
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"
)

// vocabulary is the text that a table draws on.
type vocabulary struct{ regions, categories, words []string }

var english = vocabulary{
	regions:    strings.Fields("North South East West Central"),
	categories: strings.Fields("Audio Books Cables Clothing Garden Grocery Lighting Office Outdoor Paint Tools Toys"),
	words: strings.Fields(`add after again air asap ask back bag bay bill blue box bulk buyer by call card care cash
		check claim code cold copy crate credit damaged day deal desk dock door draft due early email extra fax fee
		file firm fix for form fragile free from gate gift half held hold in invoice item keep kit label last late
		left list load lost lot mail match new next no note of off old on only open order pack paid pallet part pay
		per pick plan post price quote rate rear red refund rep return road rush sale sample seal send sent set ship
		short sign site size slip small spare split stock swap tag tax term test to top track trade truck unit
		urgent van via void wait week wet with wrap yard zone`),
}

var international = vocabulary{
	regions:    strings.Fields("Zürich Île-de-France Москва 東京 Αθήνα"),
	categories: strings.Fields("Bücher Câbles Jardín Éclairage Одежда Игрушки Краска 文具 工具 食品 Εργαλεία 조명"),
	words: strings.Fields(`äußerst bestätigt büro gebühr geändert größe prüfen rückgabe später zurück à côté déjà
		dépôt échantillon été expédié fenêtre livré reçu almacén año envío mañana número señal devolução preço
		błąd część wysyłka zamówienie доставка заказ возврат клиент коробка оплата склад скидка срочно счёт товар
		αποστολή δώρο κουτί τιμή 注文 返品 至急 配送 倉庫 請求書 サンプル お客様 訂單 發票 退貨 庫存 주문 배송 반품 긴급
		đơn hàng gấp طلب شحن ऑर्डर ส่งด่วน`),
}

// note returns a few words. One note in fifty is empty, and some have a comma.
func (v vocabulary) note(r *rand.Rand) string {
	if r.IntN(50) == 0 {
		return ""
	}
	return string(v.appendSentence(nil, r, 4+r.IntN(3)))
}

// item returns the name of a product, of two or three words.
func (v vocabulary) item(r *rand.Rand) string {
	name := pick(r, v.categories)
	for range 1 + r.IntN(2) {
		name += " " + pick(r, v.words)
	}
	return name
}

// remark returns two clauses with a comma between them six times in ten, and otherwise nothing.
func (v vocabulary) remark(r *rand.Rand) string {
	if r.IntN(10) >= 6 {
		return ""
	}
	text := append(v.appendSentence(nil, r, 2+r.IntN(4)), ',')
	for range 2 + r.IntN(4) {
		text = append(append(text, ' '), pick(r, v.words)...)
	}
	return string(text)
}

// letter returns several lines of sentences, some of them in quotes.
func (v vocabulary) letter(r *rand.Rand) string {
	var text []byte
	for range 5 + r.IntN(25) {
		quote := pick(r, []string{"", "", "", `"`})
		text = v.appendSentence(append(text, quote...), r, 5+r.IntN(12))
		text = append(text, "."+quote+pick(r, []string{" ", " ", "\n"})...)
	}
	return strings.TrimSpace(string(text))
}

func (v vocabulary) appendSentence(dst []byte, r *rand.Rand, words int) []byte {
	first := pick(r, v.words)
	initial, size := utf8.DecodeRuneInString(first)
	dst = append(utf8.AppendRune(dst, unicode.ToUpper(initial)), first[size:]...)
	for range words - 1 {
		if r.IntN(40) == 0 {
			dst = append(dst, ',')
		}
		dst = append(append(dst, ' '), pick(r, v.words)...)
	}
	return dst
}
