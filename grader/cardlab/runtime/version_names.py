"""The library names that some versions of Python lack. tools/python_names.py writes this file."""

# Each text lists modules (`tomllib`), their members (`typing.override`) and the members of some
# classes (`builtins.int.is_integer`).
ADDED = {
    (3, 11): """
        ast.TryStar asyncio.Barrier asyncio.BrokenBarrierError asyncio.Runner asyncio.Timeout
        asyncio.timeout asyncio.timeout_at builtins.BaseExceptionGroup builtins.Exception.add_note
        builtins.ExceptionGroup cgitb.html_escape contextlib.chdir ctypes.BigEndianUnion
        ctypes.LittleEndianUnion datetime.UTC enum.CONFORM enum.CONTINUOUS enum.EJECT enum.EnumCheck
        enum.EnumType enum.FlagBoundary enum.KEEP enum.NAMED_FLAGS enum.ReprEnum enum.STRICT
        enum.StrEnum enum.UNIQUE enum.global_enum enum.global_enum_repr enum.global_flag_repr
        enum.global_str enum.member enum.nonmember enum.pickle_by_enum_name
        enum.pickle_by_global_name enum.property enum.verify hashlib.file_digest http.HTTPMethod
        inspect.getmembers_static inspect.ismethodwrapper locale.getencoding
        logging.getLevelNamesMapping math.cbrt math.exp2 operator.call re.NOFLAG sqlite3.Blob
        sys.exception tomllib typing.LiteralString typing.Never typing.NotRequired typing.Required
        typing.Self typing.TypeVarTuple typing.Unpack typing.assert_never typing.assert_type
        typing.clear_overloads typing.dataclass_transform typing.get_overloads typing.reveal_type
        unittest.TestCase.enterClassContext unittest.TestCase.enterContext unittest.doModuleCleanups
        unittest.enterModuleContext
    """,
    (3, 12): """
        ast.ParamSpec ast.TypeAlias ast.TypeVar ast.TypeVarTuple ast.type_param
        asyncio.create_eager_task_factory asyncio.eager_task_factory builtins.int.is_integer
        calendar.APRIL calendar.AUGUST calendar.DECEMBER calendar.Day calendar.FEBRUARY
        calendar.JANUARY calendar.JULY calendar.JUNE calendar.MARCH calendar.MAY calendar.Month
        calendar.NOVEMBER calendar.OCTOBER calendar.SEPTEMBER collections.abc.Buffer
        csv.QUOTE_NOTNULL csv.QUOTE_STRINGS ctypes.SIZEOF_TIME_T ctypes.c_time_t
        fractions.Fraction.is_integer inspect.AGEN_CLOSED inspect.AGEN_CREATED inspect.AGEN_RUNNING
        inspect.AGEN_SUSPENDED inspect.BufferFlags inspect.getasyncgenlocals
        inspect.getasyncgenstate inspect.markcoroutinefunction itertools.batched
        logging.getHandlerByName logging.getHandlerNames math.sumprod os.path.isjunction
        os.path.splitroot pathlib.Path.is_junction pathlib.Path.walk pathlib.Path.with_segments
        random.Random.binomialvariate random.binomialvariate socketserver.ForkingUnixDatagramServer
        socketserver.ForkingUnixStreamServer sys.activate_stack_trampoline
        sys.deactivate_stack_trampoline sys.getunicodeinternedsize sys.is_stack_trampoline_active
        threading.setprofile_all_threads threading.settrace_all_threads turtle.teleport
        types.get_original_bases typing.TypeAliasType typing.override uuid.main
    """,
    (3, 13): """
        ast.PyCF_OPTIMIZED_AST asyncio.EventLoop asyncio.QueueShutDown base64.z85decode
        base64.z85encode builtins.PythonFinalizationError configparser.MultilineContinuationError
        configparser.UNNAMED_SECTION copy.replace enum.EnumDict glob.translate math.fma
        mimetypes.guess_file_type os.path.isdevdrive pathlib.Path.from_uri pathlib.Path.full_match
        pathlib.UnsupportedOperation platform.AndroidVer platform.IOSVersionInfo
        platform.android_ver platform.ios_ver queue.ShutDown re.PatternError site.gethistoryfile
        site.register_readline statistics.kde statistics.kde_random symtable.SymbolTableType
        types.CapsuleType typing.NoDefault typing.ReadOnly typing.TypeIs typing.get_protocol_members
        typing.is_protocol unittest.mock.ThreadingMock warnings.deprecated
    """,
    (3, 14): """
        annotationlib ast.Interpolation ast.TemplateStr ast.compare asyncio.FrameCallGraphEntry
        asyncio.FutureCallGraph asyncio.capture_call_graph asyncio.format_call_graph
        asyncio.future_add_to_awaited_by asyncio.future_discard_from_awaited_by
        asyncio.print_call_graph builtins.float.from_number compression
        concurrent.futures.InterpreterPoolExecutor configparser.InvalidWriteError
        configparser.UnnamedSectionDisabledError ctypes.CField ctypes.c_double_complex
        ctypes.c_float_complex ctypes.c_longdouble_complex ctypes.memoryview_at
        datetime.date.strptime datetime.time.strptime decimal.Decimal.from_number
        decimal.IEEEContext decimal.IEEE_CONTEXT_MAX_BITS faulthandler.dump_c_stack
        fnmatch.filterfalse fractions.Fraction.from_number functools.Placeholder heapq.heapify_max
        heapq.heappop_max heapq.heappush_max heapq.heappushpop_max heapq.heapreplace_max
        inspect.CO_HAS_DOCSTRING inspect.CO_METHOD inspect.ispackage io.Reader io.Writer
        operator.is_none operator.is_not_none os.path.ALLOW_MISSING pathlib.Path.copy
        pathlib.Path.copy_into pathlib.Path.info pathlib.Path.move pathlib.Path.move_into
        pdb.get_default_backend pdb.set_default_backend platform.invalidate_caches
        stringprep.unicodedata_320 sys.is_remote_debug_enabled sys.remote_exec
        tarfile.LinkFallbackError turtle.fill turtle.no_animation turtle.poly turtle.save
        typing.evaluate_forward_ref unittest.TestCase.assertEndsWith unittest.TestCase.assertHasAttr
        unittest.TestCase.assertIsSubclass unittest.TestCase.assertNotEndsWith
        unittest.TestCase.assertNotHasAttr unittest.TestCase.assertNotIsSubclass
        unittest.TestCase.assertNotStartsWith unittest.TestCase.assertStartsWith uuid.MAX uuid.NIL
        uuid.uuid6 uuid.uuid7 uuid.uuid8 zipfile.ZIP_ZSTANDARD
    """,
    (3, 15): """
        binascii.ASCII85_ALPHABET binascii.BASE32HEX_ALPHABET binascii.BASE32_ALPHABET
        binascii.BASE64_ALPHABET binascii.BASE85_ALPHABET binascii.BINHEX_ALPHABET
        binascii.CRYPT_ALPHABET binascii.URLSAFE_BASE64_ALPHABET binascii.UU_ALPHABET
        binascii.Z85_ALPHABET binascii.a2b_ascii85 binascii.a2b_base32 binascii.a2b_base85
        binascii.b2a_ascii85 binascii.b2a_base32 binascii.b2a_base85 builtins.ImportCycleError
        builtins.frozendict builtins.sentinel calendar.standalone_month_abbr
        calendar.standalone_month_name decimal.SPEC_VERSION math.fmax math.fmin math.isnormal
        math.issubnormal math.signbit os.path.ALL_BUT_LAST profiling re.prefixmatch
        shelve.ShelveError site.StartupState sys.abi_info sys.get_lazy_imports
        sys.get_lazy_imports_filter sys.lazy_modules sys.set_lazy_imports
        sys.set_lazy_imports_filter threading.concurrent_tee threading.serialize_iterator
        threading.synchronized_iterator types.FrameLocalsProxyType types.LazyImportType
        typing.NoExtraItems typing.TypeForm typing.disjoint_base unicodedata.block
        unicodedata.extended_pictographic unicodedata.grapheme_cluster_break
        unicodedata.indic_conjunct_break unicodedata.isxidcontinue unicodedata.isxidstart
        unicodedata.iter_graphemes wave.WAVE_FORMAT_IEEE_FLOAT xml.is_valid_name xml.is_valid_text
        zlib.adler32_combine zlib.crc32_combine
    """,
}
REMOVED = {
    (3, 11): """
        asynchat.warn asyncio.coroutine binascii.a2b_hqx binascii.b2a_hqx binascii.rlecode_hqx
        binascii.rledecode_hqx binhex gettext.bind_textdomain_codeset gettext.ldgettext
        gettext.ldngettext gettext.lgettext gettext.lngettext inspect.ArgSpec inspect.formatargspec
        inspect.getargspec inspect.k inspect.mod_dict inspect.v modulefinder.EXTENDED_ARG
        modulefinder.IMPORT_NAME modulefinder.LOAD_CONST modulefinder.STORE_GLOBAL
        modulefinder.STORE_NAME modulefinder.STORE_OPS smtpd.MailmanProxy
    """,
    (3, 12): """
        asynchat asyncore configparser.SafeConfigParser distutils imp locale.format
        pathlib.Path.link_to pkgutil.ImpImporter pkgutil.ImpLoader smtpd sqlite3.enable_shared_cache
        unittest.TestCase.assertAlmostEquals unittest.TestCase.assertDictContainsSubset
        unittest.TestCase.assertEquals unittest.TestCase.assertNotAlmostEquals
        unittest.TestCase.assertNotEquals unittest.TestCase.assertNotRegexpMatches
        unittest.TestCase.assertRaisesRegexp unittest.TestCase.assertRegexpMatches
        unittest.TestCase.assert_ unittest.TestCase.failIf unittest.TestCase.failIfAlmostEqual
        unittest.TestCase.failIfEqual unittest.TestCase.failUnless
        unittest.TestCase.failUnlessAlmostEqual unittest.TestCase.failUnlessEqual
        unittest.TestCase.failUnlessRaises
    """,
    (3, 13): """
        aifc audioop cgi cgitb chunk configparser.LegacyInterpolation crypt imghdr lib2to3
        locale.resetlocale mailcap msilib nis nntplib ossaudiodev pipes re.template sndhdr spwd
        sunau telnetlib turtle.settiltangle unittest.findTestCases unittest.getTestCaseNames
        unittest.makeSuite uu xdrlib
    """,
    (3, 14): """
        ast.IntEnum ast.auto ast.contextmanager ast.nullcontext asyncio.AbstractChildWatcher
        asyncio.FastChildWatcher asyncio.MultiLoopChildWatcher asyncio.PidfdChildWatcher
        asyncio.SafeChildWatcher asyncio.ThreadedChildWatcher asyncio.get_child_watcher
        asyncio.set_child_watcher pkgutil.find_loader pkgutil.get_loader
    """,
    (3, 15): """
        ctypes.SetPointerType pathlib.Path.is_reserved platform.java_ver sre_compile sre_constants
        sre_parse typing.no_type_check_decorator
    """,
}
