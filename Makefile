PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
START := SKULLTRAY_VENV=$(VENV) $(PYTHON) start.py

.PHONY: run test reference lint lint-foundry test-wheel test-arm test-old-numpy bench models

run:
	$(START) serve $(ARGS)

test:
	$(START) test $(ARGS)

reference: $(VENV)/.test
	$(BIN)/python -m tests.manual.reference

lint: $(VENV)/.train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy start.py
	$(BIN)/lint-imports

lint-foundry: build/foundry/.installed
	build/foundry/node_modules/.bin/tsc --project tests/device/elsewhere/foundry_types

# The types depend on canvas libraries from git, which the module does not use. So they are only
# unpacked, under the name by which they import themselves.
build/foundry/.installed: Makefile
	rm -rf $(@D)
	npm install --silent --prefix $(@D) --no-save --no-package-lock --ignore-scripts typescript@5.9.3
	npm pack --silent --pack-destination $(@D) @league-of-foundry-developers/foundry-vtt-types@13.345.1
	tar -xzf $(@D)/*.tgz -C $(@D)
	mv $(@D)/package $(@D)/node_modules/fvtt-types
	@touch $@

# Bookworm's picamera2 needs this NumPy.
test-old-numpy: OLD = numpy==1.24.2
test-wheel test-old-numpy: $(VENV)/.test
	$(BIN)/python -m tests.tools.install_wheel $(OLD)

test-arm: $(VENV)/.test
	$(BIN)/python -m tests.tools.install_arm $(ARGS)

bench: $(VENV)/.test build/yolo11n.onnx
	@failed=; for name in "reading build/yolo11n.onnx" "slow_computer build/yolo11n.onnx" \
	odds server long_evening phone_camera accuracy teaching hardships cocked confidence throws; do \
	$(BIN)/python -m tests.tools.$$name || failed="$$failed $${name%% *}"; done; \
	test -z "$$failed" || { echo "These missed a target or failed:$$failed" >&2; exit 1; }

build/yolo11n.onnx: | $(VENV)/.train
	$(BIN)/pip install --quiet --upgrade --target build/baseline --no-deps ultralytics==8.3.152 torchvision==0.28.0
	$(BIN)/pip install --quiet --upgrade --target build/baseline/needs matplotlib psutil pyyaml requests tqdm
	PYTHONPATH=build/baseline:build/baseline/needs YOLO_CONFIG_DIR=build/baseline \
	$(BIN)/python -P tests/tools/export_yolo.py $@

# Keeping freed memory, rather than asking the system for it at every step, speeds training up.
models: export MALLOC_MMAP_THRESHOLD_ = 1073741824
models: export MALLOC_TRIM_THRESHOLD_ = 4294967296
models: export OMP_NUM_THREADS = 1
models: export OPENBLAS_NUM_THREADS = 1
models: WORK ?= build/training
models: $(VENV)/.train
	@test -n "$(PHOTOS)" || { echo "Give PHOTOS=FOLDER; models/README.md says what it holds." >&2; exit 2; }
	$(BIN)/python -m models.training "$(PHOTOS)" --work "$(WORK)"
	$(BIN)/python -m calibration.fitting "$(PHOTOS)" --work "$(WORK)"

$(VENV)/.test: pyproject.toml
	$(START) install test

$(VENV)/.train: $(VENV)/.test
	$(START) install train
	@touch $@
