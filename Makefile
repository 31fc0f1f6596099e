CC = gcc
BUILD ?= build
LIBRARIES = glib-2.0 json-c libmicrohttpd

CFLAGS ?= -O2 -g
# Until every part has landed.
LDFLAGS += -no-pie -Wl,--unresolved-symbols=ignore-in-object-files
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wno-missing-field-initializers
PREPROCESS := -std=gnu23 -D_GNU_SOURCE -I. -I$(BUILD)/generated --embed-dir=. \
  $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
LDLIBS := $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lm

SOURCES := $(shell find base lang compiler runtime -name '*.c')
GENERATED := $(patsubst lang/%.re,$(BUILD)/generated/%.c,$(wildcard lang/*.re)) \
  $(patsubst lang/%.y,$(BUILD)/generated/%.c,$(wildcard lang/*.y))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED:.c=.o)
COMMANDS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard cli/*.c))

$(BUILD)/mbt: $(COMMANDS) $(BUILD)/libmbt.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/libmbt.a: $(OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/%_test: $(BUILD)/%_test.o $(BUILD)/libmbt.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c | $(GENERATED)
	@mkdir -p $(@D)
	$(CC) $(PREPROCESS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c | $(GENERATED)
	$(CC) $(PREPROCESS) $(WARNINGS) -Wno-unused-parameter -Wno-unused-variable $(CFLAGS) \
	  -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.c: lang/%.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date -o $@ $<

$(BUILD)/generated/%.c: lang/%.y
	@mkdir -p $(@D)
	lemon -d$(@D) $<

.SECONDARY:
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
