# `make help` lists the targets. All that is built goes to $(BUILD).

# Your own settings, such as `CC = gcc-16`. Git ignores the file.
-include local.mk

ifeq ($(origin CC),default)
CC = gcc
endif
export CC
BUILD ?= build
PREFIX ?= /usr/local
LIBRARIES = glib-2.0 json-c libmicrohttpd libpcre2-8 lua5.4 yaml-0.1

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc) --no-print-directory
endif
MAKEFLAGS += --no-builtin-rules

CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wno-missing-field-initializers $(if $(STRICT),-Werror)
PREPROCESS := -std=gnu23 -D_GNU_SOURCE -I. -I$(BUILD)/generated --embed-dir=. \
  $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
LDLIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lcsv -lm
COMPILER = $(CC)
# Fused multiply-adds round differently, and a seed must give one plan on every machine.
COMPILE = $(COMPILER) $(PREPROCESS) $(CPPFLAGS) $(WARNINGS) -ffp-contract=off $(CFLAGS)

# The files under the folders $1 whose names end in $2.
find = $(sort $(foreach entry,$(wildcard $(1:=/*)),$(filter %$2,$(entry)) $(call find,$(entry),$2)))
LIBRARY_FOLDERS = base lang compiler runtime editors/lsp
C_FOLDERS = $(LIBRARY_FOLDERS) cli tests bench

GENERATED := $(patsubst lang/%.re,$(BUILD)/generated/%.c,$(wildcard lang/*.re)) \
  $(patsubst lang/%.y,$(BUILD)/generated/%.c,$(wildcard lang/*.y))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(call find,$(LIBRARY_FOLDERS),.c)) $(GENERATED:.c=.o)
COMMANDS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard cli/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(call find,tests/unit,_test.c))
# What the unit tests share: the other C files beside them.
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out %_test.c,$(call find,tests/unit,.c)))

# `make VERBOSE=1` shows whole commands.
step = $(if $(VERBOSE),,@echo '  $1 $2';)

.PHONY: all help demo test sanitize fuzz run-tests format bench editors install uninstall clean always
.PHONY: lint lint-all lint-format lint-js lint-ts lint-lua lint-python lint-shell tidy
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/mbt ## build build/mbt; touches nothing outside this folder

help: ## show this list
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 11

# ---- Habits. Each installs what it lacks, and then starts a make that can see it.

demo: ## test TodoMVC in headless Chromium, from a model
	@setup/install build browser npm
	@$(MAKE) all
	$(BUILD)/mbt run examples/todomvc/todomvc.mbt

test: ## run the tests; ONLY=plan runs those with `plan` in their path; UPDATE=1 accepts new output
	@setup/install build browser test npm
	@$(MAKE) run-tests

# The search path finds this GCC's own sanitizer libraries where it is not the system's GCC.
sanitize: ## run the tests under AddressSanitizer and UndefinedBehaviorSanitizer; takes ONLY
	@$(MAKE) test BUILD=$(BUILD)/sanitize \
	  CFLAGS='-O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all' \
	  LDFLAGS='$(LDFLAGS) -Wl,-rpath,$(dir $(realpath $(shell $(CC) -print-file-name=libasan.so)))'

# libFuzzer is Clang's. What it finds stays in $(BUILD)/fuzz, and the next run starts from there.
fuzz: ## fuzz the parser, the printer and the compiler for a minute, or for DURATION=600
	@setup/install build fuzz
	@$(MAKE) $(BUILD)/fuzz/fuzz_scripts BUILD=$(BUILD)/fuzz COMPILER=clang-22 WARNINGS=-w \
	  CFLAGS='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
	@mkdir -p $(BUILD)/fuzz/corpus && for script in $(call find,examples stdlib tests,.mbt); do \
	  cp $$script $(BUILD)/fuzz/corpus/; done
	cd $(BUILD)/fuzz && G_SLICE=always-malloc G_DEBUG=fatal-criticals ./fuzz_scripts corpus \
	  -max_len=2000 -timeout=10 -max_total_time=$(or $(DURATION),60)

run-tests: all $(if $(ONLY),$(foreach word,$(ONLY),$(foreach test,$(UNIT_TESTS),\
  $(if $(findstring $(word),$(test:$(BUILD)/%=%).c),$(test)))),$(UNIT_TESTS))
	@node tests/driver/main.js $(BUILD) $(ONLY)

SHELL_SCRIPTS = .ci/run setup/install editors/build $(call find,tests examples bench,.sh)
PLUGIN_FILES = $(foreach ending,.c .js .ts .lua,$(call find,$(addprefix editors/,tree-sitter vim vscode),$(ending)))
FILES = $(foreach ending,.c .h .js .lua .py,$(call find,$(C_FOLDERS) examples stdlib,$(ending))) \
  eslint.config.js $(SHELL_SCRIPTS) $(PLUGIN_FILES)
C_FILES = $(filter %.c %.h,$(FILES))
JS_FILES = $(filter %.js,$(FILES))
TS_FILES = $(filter editors/%.ts,$(FILES))
LUA_FILES = $(filter %.lua,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
# The folders with a tsconfig.json that hold one of those.
JS_PROJECTS = $(foreach folder,$(dir $(wildcard */tsconfig.json)),\
  $(if $(filter $(folder)%,$(JS_FILES)),$(folder)))

lint: ## run clang-format, clang-tidy, ESLint, Oxlint, tsc, luacheck, Ruff, mypy and ShellCheck; FILES='a.c b.js' narrows them
	@setup/install build lint $(if $(JS_FILES)$(TS_FILES),npm) $(if $(filter $(PLUGIN_FILES),$(FILES)),editors) \
	  $(if $(PYTHON_FILES),python)
	@$(MAKE) --keep-going --output-sync lint-all

lint-all: lint-format lint-js lint-ts lint-lua lint-python lint-shell tidy
	@:

lint-format:
	$(if $(C_FILES),$(call step,check,format) clang-format-22 --dry-run --Werror $(C_FILES))

lint-js:
	$(if $(JS_FILES),$(call step,check,JavaScript) node_modules/.bin/eslint --max-warnings 0 $(JS_FILES) \
	  $(foreach folder,$(JS_PROJECTS),&& node_modules/.bin/tsc -p $(folder)))

# ESLint's TypeScript parser does not work with TypeScript 7.
lint-ts:
	$(if $(TS_FILES),$(call step,check,TypeScript) editors/node_modules/.bin/oxlint --deny-warnings $(TS_FILES) \
	  && node_modules/.bin/tsc -p editors)

lint-lua:
	$(if $(LUA_FILES),$(call step,check,Lua) luacheck --quiet $(LUA_FILES))

lint-python: export PATH := $(CURDIR)/build/tools/bin:$(PATH)
lint-python:
	$(if $(PYTHON_FILES),$(call step,check,Python) ruff check --quiet $(PYTHON_FILES) \
	  && ruff format --quiet --check $(PYTHON_FILES) && mypy --no-error-summary $(PYTHON_FILES))

lint-shell:
	$(if $(filter $(SHELL_SCRIPTS),$(FILES)),$(call step,check,shell) shellcheck $(SHELL_SCRIPTS))

tidy: $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(FILES)))

format: ## format the C files in place; takes FILES
	@setup/install lint
	$(call step,format,C) clang-format-22 -i $(C_FILES)

bench: ## measure mbt beside its peers; ONLY=plan runs bench/plan.js
	@setup/install build browser bench npm
	@$(MAKE) all $(BUILD)/bench/search/race
	@status=0; for script in $(if $(ONLY),$(ONLY:%=bench/%.js),$(wildcard bench/*.js)); do \
	  MBT=$(abspath $(BUILD)/mbt) node $$script || status=1; done; exit $$status

editors: ## build the plug-ins for VS Code, Neovim, Helix and Zed in build/editors
	@setup/install editors
	@editors/build $(BUILD)/editors vscode tree-sitter

install: all ## copy mbt to PREFIX/bin (/usr/local/bin); takes DESTDIR
	install -D $(BUILD)/mbt '$(DESTDIR)$(PREFIX)/bin/mbt'

uninstall: ## remove it from there
	rm -f '$(DESTDIR)$(PREFIX)/bin/mbt'

clean: ## remove all that was built
	rm -rf $(BUILD)

# ---- Building

# This changes, and so all is built again, when the flags do. It also names what is missing.
$(BUILD)/flags: always
	@echo '$(COMPILE) $(LDFLAGS)' | cmp -s - $@ || \
	  { setup/install --check build && mkdir -p $(@D) && echo '$(COMPILE) $(LDFLAGS)' >$@; }

$(BUILD)/mbt: $(COMMANDS) $(BUILD)/libmbt.a
	$(call step,link,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/libmbt.a: $(OBJECTS)
$(BUILD)/libsupport.a: $(TEST_SUPPORT) | $(BUILD)/flags
$(BUILD)/%.a:
	@rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%_test: $(BUILD)/%_test.o $(BUILD)/libsupport.a $(BUILD)/libmbt.a
	$(call step,link,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/bench/search/race: $(BUILD)/bench/search/race.o $(BUILD)/bench/search/paper.o $(BUILD)/libmbt.a
	$(call step,link,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/fuzz_scripts: $(BUILD)/tests/fuzz/scripts.o $(BUILD)/libsupport.a $(BUILD)/libmbt.a
	$(call step,link,$@) $(COMPILER) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c $(BUILD)/flags | $(GENERATED)
	@mkdir -p $(@D)
	$(call step,compile,$<) $(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c $(BUILD)/flags | $(GENERATED)
	$(call step,compile,$<) $(COMPILE) -Wno-unused-parameter -Wno-unused-variable -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.c: lang/%.re | $(BUILD)/flags
	@mkdir -p $(@D)
	$(call step,generate,$@) re2c -W -Werror --no-generation-date -o $@ $<

$(BUILD)/generated/%.c: lang/%.y | $(BUILD)/flags
	@mkdir -p $(@D)
	$(call step,generate,$@) lemon -d$(@D) $<

# Gherkin's spoken languages are Cucumber's list. Where npm has not installed that, there is English.
GHERKIN_WORDS = $(BUILD)/compiler/import/gherkin_words
$(GHERKIN_WORDS).o $(GHERKIN_WORDS).tidy: private PREPROCESS += --embed-dir=$(BUILD)/generated
$(GHERKIN_WORDS).o: $(BUILD)/generated/gherkin-languages.json
$(BUILD)/generated/gherkin-languages.json: $(wildcard node_modules/@cucumber/gherkin/dist/gherkin-languages.json) | $(BUILD)/flags
	@mkdir -p $(@D) && cat /dev/null $^ >$@

# The object stands for the file and all that it includes.
$(BUILD)/%.tidy: $(BUILD)/%.o .clang-tidy
	$(call step,tidy,$*.c) clang-tidy-22 --quiet $*.c -- $(PREPROCESS) && touch $@

# The scanner includes a header that tree-sitter generates.
$(BUILD)/editors/tree-sitter/src/scanner.tidy: editors/tree-sitter/src/scanner.c .clang-tidy
	@editors/build $(BUILD)/editors tree-sitter
	$(call step,tidy,$<) test ! -d $(@D) || { clang-tidy-22 --quiet $< -- -std=c11 -isystem $(@D) && touch $@; }

-include $(wildcard $(patsubst %.o,%.d,$(OBJECTS) $(COMMANDS) $(TEST_SUPPORT)) $(UNIT_TESTS:=.d))
