// The grammar of the rule language. PEGTL stays inside this file.
#include <fmt/format.h>

#include <algorithm>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/analyze.hpp>

#include "abax/base/text.hpp"
#include "abax/grammar/syntax/syntax.hpp"

namespace abax {
namespace {

namespace peg {
using namespace tao::pegtl;

// A rule that leaves a node in the tree.
template <Tag T, class... Rules>
struct node : seq<Rules...> {
  static constexpr Tag tag = T;
};

template <class Rule>
constexpr const char* expected = nullptr;

#define LETTERS(text) TAO_PEGTL_ISTRING(text)
#define KEY(text) seq<LETTERS(text), not_at<name_letter>, gap>
#define WORD(text) seq<LETTERS(text), not_at<name_letter>>

// clang-format off

// ---- Spacing and words. Every token takes the blanks that follow it.
struct blank_ : utf8::one<' ', '\t', 0xa0, 0x2002, 0x2003, 0x2007, 0x2009, 0x200b, 0x202f> {};
struct comment : seq<one<'#'>, star<not_one<'\n'>>> {};
struct gap : seq<star<blank_>, opt<comment>> {};
struct breaks : star<one<'\n'>, gap> {};
struct line_end : seq<sor<one<'\n'>, eof>, gap, breaks> {};
template <char C> struct mark : seq<one<C>, gap> {};
struct comma : seq<mark<','>, breaks> {};
struct colon : seq<mark<':'>, breaks> {};
struct equals : seq<mark<'='>, breaks> {};
struct open : seq<mark<'('>, breaks> {};
struct close : seq<breaks, mark<')'>> {};

struct name_start : sor<alpha, one<'_'>, utf8::ranges<0xc0, 0xd6, 0xd8, 0xf6, 0xf8, 0x1fff>> {};
struct name_letter : sor<name_start, digit> {};
struct reserved : sor<WORD("and"), WORD("or"), WORD("not"), WORD("if"), WORD("else"), WORD("when"), WORD("then"), WORD("via"), WORD("onto"), WORD("repeat"), WORD("maybe"), WORD("except"), WORD("in"), WORD("of"), WORD("for"), WORD("along"), WORD("on"), WORD("end")> {};
struct bare_name : seq<not_at<reserved>, name_start, star<name_letter>> {};
struct name : seq<node<Tag::name, bare_name>, gap> {};
struct file_name : seq<node<Tag::name, name_letter, star<sor<name_letter, one<'-'>>>>, gap> {};
struct point_name : seq<not_at<sor<reserved, WORD("to")>>, node<Tag::name, plus<name_letter>>, gap> {};
struct digits : seq<plus<digit>, opt<one<'.'>, plus<digit>>> {};
struct number : seq<node<Tag::number, digits>, gap> {};
struct signed_number : seq<node<Tag::number, opt<one<'-'>>, digits>, gap> {};
struct closing_quote : one<'"'> {};
struct closing_curl : utf8::one<0x201d, 0x201c, '"'> {};
struct straight_text : if_must<one<'"'>, node<Tag::text, star<not_one<'"', '\n'>>>, closing_quote> {};
struct curly_text : if_must<utf8::one<0x201c, 0x201d, 0x201e>, node<Tag::text, star<utf8::not_one<0x201d, 0x201c, '"', '\n'>>>, closing_curl> {};
struct text : seq<sor<straight_text, curly_text>, gap> {};
struct file_reference : sor<file_name, text> {};
template <class... Choices> struct symbol : seq<node<Tag::symbol, sor<Choices...>>, gap> {};

// A line, with those that continue it. After a fault in it, `Control` reads `passed_over` instead.
template <class... Rules> struct recoverable : seq<Rules..., must<line_end>> { using recovers = void; };

// ---- Expressions, from the tightest binding to the loosest. An operator may start or end a line.
struct expression;
struct unary;
struct negation;
template <class Operator> struct infix : seq<breaks, Operator, breaks> {};
template <class Operand, class Operator> struct chain : node<Tag::chain, Operand, star<infix<Operator>, must<Operand>>> {};
struct arguments : seq<open, list_must<expression, seq<breaks, comma>>, must<close>> {};
struct call : node<Tag::call, name, opt<arguments>> {};
struct binder_word : symbol<WORD("union"), WORD("some"), WORD("every"), WORD("sum"), WORD("each"), WORD("prune")> {};
struct binder_body : sor<colon, infix<KEY("where")>> {};
struct binder : node<Tag::binder, binder_word, name, KEY("in"), must<expression, binder_body, expression>> {};
struct primary : sor<number, node<Tag::list, arguments>, binder, call> {};
struct possessed : chain<primary, symbol<WORD("of"), WORD("for")>> {};
struct unary : sor<node<Tag::prefixed, symbol<one<'-'>, WORD("onto"), WORD("repeat"), WORD("maybe")>, must<unary>>, possessed> {};
struct product : chain<unary, symbol<one<'*', '/'>, WORD("mod")>> {};
struct total : chain<product, symbol<one<'+', '-'>>> {};
struct route : chain<total, symbol<WORD("then"), WORD("onto"), WORD("to")>> {};
struct reached : chain<route, symbol<WORD("via")>> {};
struct relation : symbol<string<'<', '='>, string<'>', '='>, string<'!', '='>, one<'=', '<', '>'>, utf8::one<0x2260, 0x2264, 0x2265>, WORD("in")> {};
struct move_word : KEY("move") {};
struct comparison : node<Tag::chain, reached, opt<sor<seq<infix<relation>, must<reached>>, node<Tag::cannot_move, KEY("cannot"), must<move_word>>>>> {};
struct negation : sor<node<Tag::prefixed, symbol<WORD("not")>, must<negation>>, comparison> {};
struct conjunction : chain<negation, symbol<WORD("and"), WORD("except")>> {};
struct disjunction : chain<conjunction, symbol<WORD("or")>> {};
struct else_word : infix<KEY("else")> {};
struct expression : node<Tag::choice, disjunction, opt<infix<KEY("if")>, must<disjunction, else_word, expression>>> {};

// ---- Sentences: text with holes, as in "A man {leap ? leaps | steps} {orthogonal}."
struct hole;
template <char32_t... Stops> struct words : star<sor<hole, node<Tag::text, plus<utf8::not_one<'{', '}', '"', '\n', Stops...>>>>> {};
struct branch : node<Tag::sentence, words<'|'>> {};
struct close_hole : one<'}'> {};
struct hole : node<Tag::hole, mark<'{'>, opt<node<Tag::one_of, KEY("one"), KEY("of")>>, must<expression>, opt<one<'?'>, branch, opt<one<'|'>, branch>>, must<close_hole>> {};
struct quote_mark : utf8::one<'"', 0x201c, 0x201d, 0x201e> {};
struct sentence : seq<sor<if_must<one<'"'>, node<Tag::sentence, words<>>, closing_quote>, if_must<quote_mark, node<Tag::sentence, words<0x201c, 0x201d>>, closing_curl>>, gap> {};
struct sentences : list<sentence, breaks> {};
struct says : seq<breaks, node<Tag::says, KEY("says"), breaks, sentences, opt<breaks, symbol<WORD("or")>, breaks, must<sentences>>>> {};

// ---- What any rule may carry.
struct strength : symbol<WORD("attested"), WORD("inferred"), WORD("design")> {};
struct close_tag : mark<']'> {};
struct evidence : seq<breaks, node<Tag::evidence, mark<'['>, must<strength>, star<opt<mark<','>>, name, opt<text>>, must<close_tag>>> {};
struct notes : sor<seq<says, opt<evidence>>, seq<opt<evidence>, opt<says>>> {};
struct when : seq<breaks, node<Tag::when, KEY("when"), breaks, must<expression>>> {};
struct rule_label : node<Tag::label, KEY("rule"), must<name, colon>> {};
struct short_label : node<Tag::label, name, colon> {};
template <Tag T, class... Words> struct rule : node<T, opt<rule_label>, Words..., opt<when>, notes> {};

// ---- Effects.
struct on_word : infix<KEY("on")> {};
struct into_word : KEY("into") {};
struct to_word : KEY("to") {};
struct with_word : KEY("with") {};
struct owner : node<Tag::owner, KEY("of"), must<primary>> {};
struct afterwards : node<Tag::afterwards, KEY("afterwards")> {};
struct excuse : seq<else_word, must<text>> {};
struct put : rule<Tag::put, KEY("put"), opt<node<Tag::amount, primary>, at<name>>, must<name>, opt<owner>, must<on_word, expression>> {};
struct clear : rule<Tag::clear, KEY("clear"), must<expression>> {};
struct capture : rule<Tag::capture, KEY("capture"), must<expression>> {};
struct convert : rule<Tag::convert, KEY("convert"), must<expression>> {};
struct turn : rule<Tag::turn, KEY("turn"), must<expression, into_word, name>> {};
struct set : rule<Tag::set, KEY("set"), must<name>, opt<node<Tag::owner, KEY("for"), must<primary>>>, must<to_word, expression>> {};
struct let : node<Tag::let, KEY("let"), must<name, equals, expression>> {};
struct again : rule<Tag::again, KEY("again")> {};
struct continue_with : rule<Tag::continue_with, KEY("continue"), must<with_word, name>> {};
struct forbid : rule<Tag::forbid, KEY("forbid"), opt<afterwards>, must<expression>> {};
struct require : rule<Tag::require, KEY("require"), opt<afterwards>, must<expression>, opt<excuse>> {};
struct most : rule<Tag::most, KEY("require"), KEY("the"), KEY("most"), must<expression>, opt<breaks, node<Tag::ceiling, KEY("up"), must<to_word, expression>>>> {};
struct statement_word : sor<WORD("phase"), WORD("followup"), WORD("example"), WORD("define"), WORD("action"), WORD("option"), WORD("setup")> {};
struct perform : rule<Tag::perform, not_at<statement_word>, call, at<sor<one<'\n', '['>, eof, WORD("when"), says>>> {};
struct effect : sor<put, clear, capture, convert, turn, set, let, again, continue_with, forbid, most, require, perform> {};

// ---- Moves, results and phases.
struct otherwise : opt<node<Tag::otherwise, KEY("otherwise")>> {};
struct along_word : infix<KEY("along")> {};
struct move : rule<Tag::move, otherwise, KEY("move"), must<expression, along_word, expression>> {};
struct place : rule<Tag::place, otherwise, KEY("place"), must<name>, opt<node<Tag::hand, KEY("from"), must<name>>>, must<on_word, expression>> {};
struct remove : rule<Tag::remove, otherwise, KEY("remove"), opt<KEY("one"), KEY("of")>, must<expression>> {};
struct bear_off : rule<Tag::bear_off, otherwise, KEY("bear"), KEY("off"), must<expression>> {};
struct choose : rule<Tag::choose, otherwise, KEY("choose"), opt<KEY("one"), KEY("of")>, must<expression>> {};
struct of_word : KEY("of") {};
struct times_word : KEY("times") {};
struct first_only_if : seq<KEY("first"), KEY("only"), KEY("if")> {};
struct first_throw : seq<comma, node<Tag::first_throw, must<first_only_if, expression>>> {};
struct roll : rule<Tag::roll, KEY("throw"), must<primary, of_word, primary>, opt<node<Tag::counted, KEY("as"), must<expression>>>, opt<node<Tag::played, KEY("played"), must<expression, times_word>>>, opt<first_throw>> {};
struct pass : rule<Tag::pass, otherwise, KEY("pass")> {};
struct each_move : seq<KEY("each"), KEY("move")> {};
struct section : sor<node<Tag::before_each, KEY("before"), must<each_move>>, node<Tag::after_each, KEY("after"), must<each_move>>> {};
struct verb : sor<node<Tag::wins, sor<KEY("wins"), KEY("win")>>, node<Tag::loses, sor<KEY("loses"), KEY("lose")>>> {};
struct draw : node<Tag::draw, KEY("draw"), not_at<verb>> {};
struct verdict : sor<draw, seq<sor<node<Tag::a_side, KEY("a"), KEY("side")>, expression>, must<verb>>> {};
struct condition : when {};
struct result_colon : colon {};
struct result : node<Tag::result, node<Tag::label, KEY("result"), must<name, result_colon>>, must<verdict, condition>, notes> {};
struct broken_rule;
// An action may be called `choose` or `throw`, so effects come before those two.
struct phase_line : sor<result, section, move, place, remove, bear_off, pass, effect, choose, roll, node<Tag::move, rule_label, raise<broken_rule>>> {};
struct end_of_phase : KEY("end") {};
struct phase_body : seq<star<recoverable<phase_line>>, must<end_of_phase>> {};
struct by_word : KEY("by") {};
struct phase : node<Tag::phase, KEY("phase"), must<name>, opt<node<Tag::opener, KEY("opened"), must<by_word, expression>>>, sor<recoverable<node<Tag::until, KEY("until"), must<expression>>, notes>, seq<notes, must<line_end>>>, phase_body> {};
struct followup : node<Tag::followup, KEY("followup"), must<name>, notes, must<line_end>, phase_body> {};

// ---- Declarations.
struct from_word : KEY("from") {};
struct range : node<Tag::range, signed_number, must<to_word, signed_number>> {};
struct option_word : sor<signed_number, name> {};
struct value : node<Tag::value, must<option_word>, opt<from_word, must<range>>, opt<evidence>, opt<node<Tag::earlier, KEY("as"), KEY("before")>>> {};
struct option : node<Tag::option, KEY("option"), must<name, equals>, list<value, infix<mark<'|'>>>, opt<says>> {};
struct times : sor<by_word, seq<utf8::one<'x', 'X', 0xd7>, gap>> {};
struct crossings_word : KEY("crossings") {};
struct crossings : node<Tag::crossings, KEY("on"), must<crossings_word>> {};
struct grid : node<Tag::grid, KEY("board"), must<total, times, total>, opt<node<Tag::hexes, KEY("hexes")>>, opt<crossings>, opt<node<Tag::holes, KEY("without"), must<expression>>>, opt<crossings>, notes> {};
struct coordinates : seq<signed_number, comma, signed_number> {};
struct at_word : KEY("at") {};
struct point : node<Tag::point, point_name, must<at_word, coordinates>> {};
struct stroke : node<Tag::stroke, point_name, plus<opt<sor<symbol<WORD("to")>, mark<'-'>>>, point_name>> {};
struct rim_point : seq<not_at<sor<WORD("around"), WORD("radius"), WORD("turned")>>, point_name> {};
struct rim : node<Tag::stroke, rim_point, plus<opt<symbol<WORD("to")>>, rim_point>> {};
struct centre : sor<coordinates, point_name> {};
struct circle : node<Tag::circle, KEY("circle"), must<rim>, opt<node<Tag::centre, KEY("around"), must<centre>>>, opt<node<Tag::radius, KEY("radius"), must<signed_number>>>, opt<node<Tag::turned, KEY("turned"), must<signed_number>>>, opt<when>> {};
struct drawing_line : sor<node<Tag::points, KEY("point"), must<point>, star<comma, must<point>>, opt<when>>, circle, node<Tag::line, KEY("line"), must<stroke>, star<comma, must<stroke>>, opt<when>>> {};
struct end_of_drawing : KEY("end") {};
struct drawn : node<Tag::drawn, KEY("board"), KEY("drawn"), notes, must<line_end>, star<drawing_line, must<line_end>>, must<end_of_drawing>> {};
struct shown_as : seq<KEY("shown"), KEY("as")> {};
struct and_word : KEY("and") {};
struct piece : node<Tag::piece, KEY("piece"), must<name>, opt<comma, must<name>>, opt<owner>, must<shown_as, text>, opt<and_word, must<text>>, opt<node<Tag::piled, KEY("piled"), must<to_word, expression>>>, notes> {};
struct type : node<Tag::type, name> {};
struct state_type : sor<range, type> {};
struct state : node<Tag::state, KEY("state"), must<name, colon, state_type>, opt<node<Tag::each_side, KEY("for"), KEY("each"), KEY("side")>>, notes> {};
struct parameter : node<Tag::parameter, name, must<colon, type>> {};
struct parameters : opt<open, must<parameter>, star<comma, must<parameter>>, must<close>> {};
struct define : node<Tag::define, KEY("define"), must<name>, parameters, opt<colon, must<type>>, breaks, must<equals, expression>, notes> {};
struct end_of_action : KEY("end") {};
struct action : node<Tag::action, KEY("action"), must<name>, parameters, notes, must<line_end>, star<recoverable<effect>>, must<end_of_action>> {};
struct region : node<Tag::region, KEY("region"), must<name, equals, expression>, notes> {};
struct setup_body : sor<rule<Tag::diagram, text>, effect> {};
struct setup : node<Tag::setup, KEY("setup"), opt<short_label>, must<setup_body>> {};
struct endless : node<Tag::endless, KEY("play"), KEY("may"), KEY("be"), KEY("endless"), notes> {};
struct opened_by : seq<KEY("opened"), by_word> {};
struct opens : node<Tag::opens, opt<not_at<opened_by>, name>, node<Tag::opener, opened_by, must<expression>>, notes> {};
struct tag_of_voucher : evidence {};
struct vouch : node<Tag::vouch, KEY("vouch"), opt<KEY("for")>, must<name>, star<comma, must<name>>, must<tag_of_voucher>> {};
struct reworded : node<Tag::reworded, symbol<WORD("rule"), WORD("result"), WORD("option")>, name, says> {};
struct amendment : sor<node<Tag::replace, KEY("replace"), must<phase_line>>, node<Tag::drop, KEY("drop"), must<name>, star<comma, must<name>>>, node<Tag::add, symbol<WORD("before"), WORD("after")>, name, KEY("add"), must<phase_line>>> {};

// ---- Examples.
struct setting : node<Tag::setting, name, must<equals, option_word>> {};
struct written_move : seq<not_at<WORD("expect")>, node<Tag::name, sor<seq<one<'='>, list<plus<digit>, one<','>>>, plus<sor<name_letter, one<'-'>, utf8::one<0x2013>>>>>, gap> {};
struct ending : seq<sor<draw, seq<name, verb>>, opt<node<Tag::reason, by_word, must<name>>>> {};
struct expectation : sor<node<Tag::illegal, KEY("illegal")>, node<Tag::goes_on, KEY("play"), KEY("goes"), KEY("on")>, seq<number, sor<KEY("moves"), KEY("move")>>, text, node<Tag::result, ending>> {};
struct expect_word : infix<KEY("expect")> {};
struct example : node<Tag::example, KEY("example"), must<text>, opt<with_word, must<setting>, star<comma, must<setting>>>, opt<node<Tag::symmetric, KEY("in"), KEY("every"), KEY("symmetry")>>, opt<breaks, node<Tag::diagram, from_word, must<text>>>, opt<breaks, node<Tag::moves, KEY("play"), plus<written_move, breaks>>>, must<expect_word, expectation>, star<infix<and_word>, must<expectation>>> {};

// ---- What other people call the game, its cells and its moves.
struct alias : node<Tag::alias, KEY("alias"), must<file_name>, star<comma, must<file_name>>> {};
struct is_word : infix<KEY("is")> {};
struct file_tag : node<Tag::alias, KEY("tag"), must<text, is_word, text>, star<comma, must<text>>, opt<with_word, must<setting>, star<comma, must<setting>>>> {};
struct in_word : KEY("in") {};
struct as_word : infix<KEY("as")> {};
struct naming : must<name, in_word, expression, as_word, expression> {};
struct passes : node<Tag::passes, KEY("pass"), must<as_word, text>, star<comma, must<text>>, opt<with_word, must<setting>, star<comma, must<setting>>>> {};
struct notation_line : sor<node<Tag::lettered, KEY("letter"), naming>, node<Tag::numbered, KEY("number"), naming>, passes, node<Tag::white_first, KEY("white"), KEY("moves"), KEY("first")>, node<Tag::counter, KEY("counter"), must<name>>> {};
struct end_of_notation : KEY("end") {};
struct notation : node<Tag::notation, KEY("notation"), must<name>, opt<breaks, KEY("says"), breaks, must<text>, star<breaks, text>>, must<line_end>, star<notation_line, must<line_end>>, must<end_of_notation>> {};

// ---- Files.
struct version : node<Tag::version, KEY("abax"), number> {};
struct quotation : node<Tag::quotation, KEY("quote"), must<text>> {};
struct hand_word : KEY("hand") {};
struct which_hand : seq<at_word, sor<node<Tag::first_hand, KEY("first")>, node<Tag::second_hand, KEY("second")>>, hand_word> {};
struct year : node<Tag::year, opt<KEY("about")>, opt<KEY("AD")>, number, opt<sor<KEY("BC"), KEY("AD")>>> {};
struct source_detail : sor<quotation, seq<KEY("read"), must<which_hand>>, year, node<Tag::kind, plus<name>>> {};
struct source : node<Tag::source, KEY("source"), must<name, text>, star<sor<seq<comma, must<source_detail>>, seq<breaks, at<KEY("quote"), quote_mark>, quotation>>>> {};
struct heading : sor<node<Tag::game, KEY("game"), must<text>>, node<Tag::about, KEY("about"), must<text>>, node<Tag::extends, KEY("extends"), must<file_reference>>, node<Tag::use, KEY("use"), must<file_reference>, star<comma, must<file_reference>>>, source, node<Tag::sides, KEY("sides"), must<name, and_word, name>>> {};
struct new_default : node<Tag::new_default, KEY("default"), must<setting>> {};
struct statement : sor<heading, reworded, option, drawn, grid, piece, state, define, action, region, setup, require, phase, followup, result, endless, amendment, example, opens, vouch, alias, file_tag, notation, new_default> {};
struct outside_its_phase : node<Tag::perform, not_at<try_catch_type<Error, not_at<phase_line>>>, raise<statement>> {};
struct file : seq<gap, breaks, must<version, line_end>, until<eof, recoverable<sor<statement, outside_its_phase, raise<statement>>>>> {};

// ---- Where a faulty line ends.
struct next_line : seq<one<'\n'>, gap, breaks, not_at<sor<statement_word, WORD("rule"), WORD("result"), WORD("end")>>> {};
struct leads_on : seq<sor<reserved, one<',', '=', ':', '|', '+', '-', '*', '<', '>'>>, gap, not_at<two<'\n'>>, next_line> {};
struct follows_on : seq<next_line, at<sor<reserved, not_at<name_start>, WORD("says"), WORD("quote"), WORD("from"), WORD("expect"), seq<KEY("play"), not_at<WORD("may")>>>>> {};
struct passed_over : seq<star<sor<leads_on, follows_on, comment, plus<name_letter>, not_one<'\n'>>>, line_end> {};

// ---- What to say where a rule is missing.
template <> constexpr const char* expected<version> = "a file starts with the version of the language: `abax 1`";
template <> constexpr const char* expected<statement> = "expected a statement, such as `option`, `board`, `piece`, `define`, `setup`, `phase` or `example`";
template <> constexpr const char* expected<line_end> = "expected the end of the line";
template <> constexpr const char* expected<name> = "expected a name";
template <> constexpr const char* expected<text> = "expected text in double quotes";
template <> constexpr const char* expected<closing_quote> = "this text lacks its closing quote";
template <> constexpr const char* expected<closing_curl> = expected<closing_quote>;
template <> constexpr const char* expected<file_reference> = "expected the name of a file, or its path in double quotes";
template <> constexpr const char* expected<colon> = "expected `:`";
template <> constexpr const char* expected<result_colon> = "expected `:`, since a result starts with its name, as in `result blockade: mover loses when ...`";
template <> constexpr const char* expected<equals> = "expected `=`";
template <> constexpr const char* expected<close> = "expected `)`";
template <> constexpr const char* expected<close_tag> = "expected the names of sources, then `]`";
template <> constexpr const char* expected<close_hole> = "expected `}`; a hole reads `{NAME}` or `{CONDITION ? words | other words}`";
template <> constexpr const char* expected<sentences> = expected<text>;
template <> constexpr const char* expected<tag_of_voucher> = "expected the evidence, as in `vouch for moving, enclosure [attested KEY]`";
template <> constexpr const char* expected<which_hand> = "expected `read at first hand` or `read at second hand`";
template <> constexpr const char* expected<source_detail> = "expected the kind of source, its year, `read at first hand` or `quote \"...\"`";
template <> constexpr const char* expected<crossings_word> = "expected `on crossings`";
template <> constexpr const char* expected<rim> = "expected the circle's points in their order, as in `circle 1 to 8 around 0, 0 radius 2`";
template <> constexpr const char* expected<centre> = "expected the centre: a point, or two coordinates";
template <> constexpr const char* expected<strength> = "evidence is `attested`, `inferred` or `design`";
template <> constexpr const char* expected<binder_body> = "expected `:` or `where`";
template <> constexpr const char* expected<else_word> = "expected `else`; a choice reads `A if CONDITION else B`, and a rule takes `when CONDITION`";
template <> constexpr const char* expected<move_word> = "expected `cannot move`";
template <> constexpr const char* expected<on_word> = "expected `on` and the cells";
template <> constexpr const char* expected<into_word> = "expected `into` and a kind of piece";
template <> constexpr const char* expected<to_word> = "expected `to`";
template <> constexpr const char* expected<with_word> = "expected `with`";
template <> constexpr const char* expected<and_word> = "expected `and`";
template <> constexpr const char* expected<by_word> = "expected `by`";
template <> constexpr const char* expected<at_word> = "expected `at` and the point's coordinates";
template <> constexpr const char* expected<along_word> = "expected `along`: a move reads `move PIECES along PATH`";
template <> constexpr const char* expected<of_word> = "expected `of`: a throw reads `throw 2 of (1 to 6)`";
template <> constexpr const char* expected<times_word> = "expected `times`, as in `played 2 if alike else 1 times`";
template <> constexpr const char* expected<first_only_if> = "expected `first only if`, and what the game's first throw must show";
template <> constexpr const char* expected<each_move> = "expected `each move`";
template <> constexpr const char* expected<verb> = "expected `wins` or `loses`";
template <> constexpr const char* expected<verdict> = "expected `PLAYER wins`, `PLAYER loses` or `draw`";
template <> constexpr const char* expected<condition> = "expected `when` and the condition that ends the game";
template <> constexpr const char* expected<phase_line> = "expected a move, an effect or a result";
template <> constexpr const char* expected<broken_rule> = "expected a move (`move`, `place`, `remove`, `pass`) or an effect, such as `capture`";
template <> constexpr const char* expected<end_of_phase> = "expected a move, an effect, a result, or the `end` of the phase";
template <> constexpr const char* expected<end_of_action> = "expected an effect, or the `end` of the action";
template <> constexpr const char* expected<end_of_drawing> = "expected `point`, `line`, `circle`, or the `end` of the board";
template <> constexpr const char* expected<end_of_notation> = "expected `letter`, `number`, `pass as`, `white moves first`, `counter`, or the `end` of the notation";
template <> constexpr const char* expected<file_name> = "expected a name without spaces or quotes";
template <> constexpr const char* expected<in_word> = "expected `in`, as in `number c in board as file(c)`";
template <> constexpr const char* expected<is_word> = "expected `is`";
template <> constexpr const char* expected<as_word> = "expected `as`";
template <> constexpr const char* expected<signed_number> = "expected a number";
template <> constexpr const char* expected<range> = "expected a range, as in `from 2 to 26`";
template <> constexpr const char* expected<option_word> = "expected a number, `true`, `false` or a word";
template <> constexpr const char* expected<times> = "expected `by`: a board reads `board WIDTH by HEIGHT`";
template <> constexpr const char* expected<coordinates> = "expected two coordinates, as in `1.5, 2`";
template <> constexpr const char* expected<point> = "expected a point, as in `top at 1.5, 2`";
template <> constexpr const char* expected<stroke> = "expected two or more points in their order along the line";
template <> constexpr const char* expected<shown_as> = "expected `shown as` and the piece's letters, as in `shown as \"x\" and \"o\"`";
template <> constexpr const char* expected<type> = "expected a type, such as `cells` or `number`";
template <> constexpr const char* expected<state_type> = "expected `cells`, `cell`, `truth`, `number` or a range such as `0 to 9`";
template <> constexpr const char* expected<parameter> = "expected a parameter, as in `at: cells`";
template <> constexpr const char* expected<setup_body> = "expected a diagram in double quotes, or an effect such as `put`";
template <> constexpr const char* expected<setting> = "expected a setting, as in `width = 5`";
template <> constexpr const char* expected<expect_word> = "expected `from`, `play` or `expect`, in that order";
template <> constexpr const char* expected<expectation> = "expected a diagram, `illegal`, `N moves`, `play goes on`, `draw` or `PLAYER wins`";

// clang-format on
#undef WORD
#undef KEY
#undef LETTERS

}  // namespace peg

class TreeBuilder {
 public:
  TreeBuilder(std::shared_ptr<const SourceFile> file, std::vector<Error>* faults)
      : file_(std::move(file)), faults_(faults) {}

  Location locate(const char* place) const {
    return {file_, static_cast<std::size_t>(place - file_->text.data())};
  }
  std::size_t size() const { return done_.size(); }
  void forget_after(std::size_t kept) { done_.resize(kept); }

  // Makes a node of everything finished since there were `kept`.
  void gather(Tag tag, std::size_t kept, const char* start, const char* end) {
    const bool only_wraps =
        tag == Tag::chain || tag == Tag::choice || tag == Tag::list || tag == Tag::call;
    if (only_wraps && done_.size() == kept + 1) return;
    Syntax node{tag, "", locate(start), static_cast<std::size_t>(end - start), {}};
    if (tag <= Tag::symbol) node.text.assign(start, end);
    if (tag != Tag::text) node.text = lowercase(node.text);
    std::move(done_.begin() + static_cast<std::ptrdiff_t>(kept), done_.end(),
              std::back_inserter(node.parts));
    forget_after(kept);
    done_.push_back(std::move(node));
  }

  // Whether reading can go on without the statement that was begun when there were `kept`.
  bool recover(const Error& fault, std::size_t kept) {
    if (faults_ == nullptr || faults_->size() + 1 == most_faults) return false;
    if (done_.size() == kept || !done_[kept].can_be_spared()) return false;
    faults_->push_back(fault);
    forget_after(kept + 1);
    done_[kept].length = fault.location().offset + 1 - done_[kept].at.offset;
    nesting = 0;
    return true;
  }

  Syntax finished() { return {Tag::file, "", {file_, 0}, file_->text.size(), std::move(done_)}; }

  int nesting = 0;

 private:
  std::shared_ptr<const SourceFile> file_;
  std::vector<Error>* faults_;
  std::vector<Syntax> done_;
};

// The usual reasons for finding this word in the wrong place.
std::string advice_on(const std::string& word, std::string_view before, bool outside_phases) {
  static const std::vector<std::string> statements{
      "game",    "about", "use",     "extends", "source", "option",   "board",    "piece",
      "region",  "setup", "state",   "define",  "action", "phase",    "followup", "result",
      "replace", "drop",  "example", "vouch",   "alias",  "notation", "tag",      "default"};
  static const std::vector<std::string> lines{
      "rule",    "move",     "place",  "remove", "pass",   "otherwise",
      "capture", "convert",  "turn",   "clear",  "forbid", "require",
      "again",   "continue", "result", "throw",  "bear",   "choose"};
  if (word == "=") return "; equality is a single `=`";
  if (word == "&&" || word == "||" || word.starts_with('!')) return "; write `and`, `or` and `not`";
  if (word.starts_with('-') && !before.empty() &&
      std::isalpha(static_cast<unsigned char>(before.back())) != 0) {
    return "; join the words of a name with `_`";
  }
  if (word.starts_with("//") || (word == "/" && before.ends_with('/')))
    return "; a comment starts with `#`";
  const auto has = [&](const std::vector<std::string>& words) {
    return std::ranges::count(words, word) != 0;
  };
  if (outside_phases && has(lines)) {
    return "; this belongs inside a phase, or in a variant after `replace` or `after NAME add`";
  }
  return has(statements) || has(lines) ? "" : suggestion(word, outside_phases ? statements : lines);
}

template <class Rule>
struct Control : peg::normal<Rule> {
  static constexpr bool nests =
      std::is_same_v<Rule, peg::expression> || std::is_same_v<Rule, peg::unary> ||
      std::is_same_v<Rule, peg::negation> || std::is_same_v<Rule, peg::hole>;

  template <peg::apply_mode A, peg::rewind_mode M, template <class...> class Action,
            template <class...> class Self, class Input>
  static bool match(Input& input, TreeBuilder& tree) {
    const char* start = input.current();
    const std::size_t kept = tree.size();
    // A pair of brackets passes through all three of the rules that nest.
    if (nests && ++tree.nesting > 3 * (deepest_nesting + 1)) {
      throw Error(tree.locate(start), fmt::format("this nests deeper than the limit of {}; give "
                                                  "the inner part a name with `define`",
                                                  deepest_nesting));
    }
    bool matched = false;
    try {
      matched = peg::normal<Rule>::template match<A, peg::rewind_mode::required, Action, Self>(
          input, tree);
    } catch (const Error& fault) {
      if constexpr (requires { Rule::tag; }) tree.gather(Rule::tag, kept, start, start);
      if constexpr (requires { typename Rule::recovers; }) {
        if (tree.recover(fault, kept))
          return peg::parse<peg::passed_over, peg::nothing, Self>(input, tree);
      }
      throw;
    }
    if (nests) --tree.nesting;
    if (!matched || A == peg::apply_mode::nothing) {
      tree.forget_after(kept);
    } else if constexpr (requires { Rule::tag; }) {
      tree.gather(Rule::tag, kept, start, input.current());
    }
    return matched;
  }

  template <class Input>
  [[noreturn]] static void raise(const Input& input, TreeBuilder& tree) {
    const std::string_view rest(input.current(), input.size());
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n"));
    std::string found = fmt::format("`{}`", printable(word, 40));
    if (word.empty()) found = rest.empty() ? "the end of the file" : "the end of the line";
    const char* wanted = peg::expected<Rule> ? peg::expected<Rule> : "expected an expression";
    const std::string_view before(input.begin(), input.current());
    const std::string advice =
        std::is_same_v<Rule, peg::line_end> && lowercase(word) == "if"
            ? "; a rule's condition starts with `when`"
            : advice_on(lowercase(word), before, std::is_same_v<Rule, peg::statement>);
    throw Error(tree.locate(input.current()),
                fmt::format("{} (found {}){}", wanted, found, advice));
  }
};

template <class Rule>
void read(const SourceFile& file, TreeBuilder& tree) {
  peg::memory_input<peg::tracking_mode::lazy> input(file.text, file.path);
  peg::parse<Rule, peg::nothing, Control>(input, tree);
}

}  // namespace

Syntax parse(const std::shared_ptr<const SourceFile>& file, std::vector<Error>* faults) {
  // The version comes first, since a later language need not parse as this one.
  TreeBuilder heading(file, nullptr);
  read<peg::seq<peg::gap, peg::breaks, peg::must<peg::version>>>(*file, heading);
  const Syntax version = heading.finished()[0][0];
  if (version.integer() != language_version) {
    throw Error(version.at, fmt::format("this file is in version {} of the language, and this Abax "
                                        "reads version {}",
                                        version.text, language_version));
  }
  TreeBuilder tree(file, faults);
  read<peg::file>(*file, tree);
  return tree.finished();
}

std::size_t endless_grammar_rules() { return peg::analyze<peg::file>(); }

}  // namespace abax
