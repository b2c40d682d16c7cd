/* Clang does not list the files that its assembler reads. With this header included first, a source
 * fails if it has .include or .incbin, in any letter case, or if Clang runs GNU's assembler. */
// clang-format off
#ifdef __ASSEMBLER__
.ifdef .gasversion.; .err; .endif
.irp a,inc,inC,iNc,iNC,Inc,InC,INc,INC
.irp b,lu,lU,Lu,LU; .irp c,de,dE,De,DE; .macro .\a\b\c x:vararg; .err; .endm; .endr; .endr
.irp b,bin,biN,bIn,bIN,Bin,BiN,BIn,BIN; .macro .\a\b x:vararg; .err; .endm; .endr
.endr
#else
#pragma GCC system_header
__asm__(
".ifdef .gasversion.; .err; .endif\n"
".irp a,inc,inC,iNc,iNC,Inc,InC,INc,INC\n"
".irp b,lu,lU,Lu,LU; .irp c,de,dE,De,DE; .macro .\\a\\b\\c x:vararg; .err; .endm; .endr; .endr\n"
".irp b,bin,biN,bIn,bIN,Bin,BiN,BIn,BIN; .macro .\\a\\b x:vararg; .err; .endm; .endr\n"
".endr");
#endif
